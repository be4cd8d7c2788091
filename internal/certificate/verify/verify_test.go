package verify

import (
	"io"
	"os"
	"strings"
	"testing"
)

func fixture(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile("testdata/version1-" + name + ".cert")
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r", "")
}

func TestReadsVersion1(t *testing.T) {
	for result, plies := range map[string]int{"win": 5, "draw": 0} {
		clean := fixture(t, result)
		for _, text := range []string{clean, strings.TrimSpace(clean), "\ufeff" + strings.ReplaceAll(clean, "\n", " \r\n") + "\r\n"} {
			if claim, err := Check(strings.NewReader(text)); err != nil || claim.Result != result || claim.Plies != plies {
				t.Errorf("%+v, %v from %q", claim, err, text)
			}
		}
	}
}

func TestTheManualShowsTheFixture(t *testing.T) {
	page, err := os.ReadFile("../../../docs/certificates.md")
	if err != nil || !strings.Contains(strings.ReplaceAll(string(page), "\r", ""), fixture(t, "win")) {
		t.Errorf("the example differs: %v", err)
	}
}

func TestRefusesWithThePlace(t *testing.T) {
	for _, c := range []struct{ from, to, want string }{
		{"certificate 1", "certificate 2", `line 1: expected "uttt-certificate 1", so this is no certificate, or one from a later release`},
		{"standard", "chess", `line 2: expected "position BOARDS SIDE FORCED RULES"`},
		{"x 9", "x 5", "line 2: the forced board is shut"},
		{"ooxox.xoo", "o:ooxox.xoo", "line 2: board 1 has the wrong owner"},
		{"ooxox.xoo", "x:xxxooo...", "line 2: board 1 has the wrong owner, or lines that the rules do not allow"},
		{"win 5", "win 4", "line 3: it claims at most 4 plies, but the strategy can take 5"},
		{"win 5", "loss 5", `line 4: expected "strategy o"`},
		{"win 5", "draw", `line 5: expected "strategy o"`},
		{"\n9\n", "\n1\n", "line 5, after 9-1: the last move is not legal"},
		{"\n9\n", "\n.\n", "line 5: this entry does not show the claimed result"},
		{"\n9\n", "\ni\n", "line 5, after 9-9: the claimed result is not shown"},
		{"D3G9", "D3", "line 6, after 9-9 9-8: the answer is missing"},
		{"D3G9", "D3G9G9", "line 6, after 9-9: the line has too many entries"},
		{"Dc\nend\n", "", "line 8, after 9-9 9-8 7-9: the file is cut short"},
		{"end\n", "", "line 9: the file is cut short"},
		{"end\n", "end\n\nmore", "line 11: there is more after the end"},
	} {
		_, err := Check(strings.NewReader(strings.Replace(fixture(t, "win"), c.from, c.to, 1)))
		if err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("with %q for %q: %v\nwant %s", c.to, c.from, err, c.want)
		}
	}
}

type endless byte

func (e endless) Read(data []byte) (int, error) {
	for i := range data {
		data[i] = byte(e)
	}
	return len(data), nil
}

func TestEndlessInputEnds(t *testing.T) {
	whole := fixture(t, "win")
	part, _, _ := strings.Cut(whole, "D3")
	for _, start := range []string{"", part, whole} {
		for _, fill := range []endless{'1', ' ', '\n'} {
			if _, err := Check(io.MultiReader(strings.NewReader(start), fill)); err == nil {
				t.Errorf("it accepted endless %q after %q", fill, start)
			}
		}
	}
}
