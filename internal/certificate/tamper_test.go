package certificate

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/certificate/verify"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/reference"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

// tamper makes one change of the kind that a cheat or a bad disk would.
func tamper(random *rand.Rand, text string) string {
	lines := strings.Split(text, "\n")
	pick := func(from string) string { return string(from[random.IntN(len(from))]) }
	splice := func(line, from, remove int, insert string) {
		at := from + random.IntN(len(lines[line])-from)
		lines[line] = lines[line][:at] + insert + lines[line][at+remove:]
	}
	const entries = ".123456789abcdefghiABCDEFGHI"
	body, position := 3+random.IntN(len(lines)-5), strings.Fields(lines[1])
	switch random.IntN(11) {
	case 0:
		return text[:random.IntN(len(text))]
	case 1:
		splice(body, 0, 1, pick(entries))
	case 2:
		splice(body, 0, 1, "")
	case 3:
		splice(body, 0, 0, pick(entries))
	case 4:
		lines = slices.Delete(lines, body, body+1)
	case 5:
		lines = slices.Insert(lines, body, lines[body])
	case 6:
		splice(1, len("position "), 1, pick(".xo"))
	case 7:
		position[2], position[3] = pick("xo"), pick("-123456789")
		lines[1] = strings.Join(position, " ")
	case 8:
		// Opening the won boards would put the position beyond minimax.
		alike := game.AllRules()[2:]
		if strings.HasPrefix(position[4], "original") {
			alike = game.AllRules()
		}
		position[4] = alike[random.IntN(len(alike))].String()
		lines[1] = strings.Join(position, " ")
	case 9:
		lines[2] = fmt.Sprint("result ", []string{"win ", "loss "}[random.IntN(2)], random.IntN(12))
		lines = slices.Concat(lines[:3], []string{"strategy " + pick("xo")}, lines[4:])
	case 10:
		// One side's way not to lose, passed off as a win.
		last := strings.LastIndex(text, "strategy ")
		return strings.Join(lines[:2], "\n") + "\nresult " + []string{"win", "loss"}[random.IntN(2)] + " 81\n" + text[last:]
	}
	return strings.Join(lines, "\n")
}

// wantRefusedOrTrue reports whether the text verified.
func wantRefusedOrTrue(t *testing.T, truth reference.Minimax, text string) bool {
	t.Helper()
	claim, err := verify.Check(strings.NewReader(text))
	if err != nil {
		if !strings.HasPrefix(err.Error(), "line ") {
			t.Fatalf("%q names no place:\n%s", err, text)
		}
		return false
	}
	p, err := notation.ParsePosition(claim.Position)
	if err != nil {
		t.Fatalf("%v:\n%s", err, text)
	}
	value := exact(truth, p)
	if plies, _ := value.Plies(); value.Result().String() != claim.Result || plies > claim.Plies {
		t.Fatalf("accepted %+v of a position worth %d:\n%s", claim, value.Lower, text)
	}
	if _, err := Load(strings.NewReader(text)); err != nil {
		t.Fatalf("%v:\n%s", err, text)
	}
	return true
}

func TestChangedCertificatesAreRefusedOrStillTrue(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	accepted := map[bool]int{}
	endgames(100, func(p game.Position, truth reference.Minimax) {
		text := textOf(t, certify(t, truth, p))
		for changes := 0; changes < 10; {
			if changed := tamper(random, text); changed != text {
				accepted[wantRefusedOrTrue(t, truth, changed)]++
				changes++
			}
		}
	})
	if accepted[true] == 0 || accepted[false] == 0 {
		t.Errorf("of 1,000 changes, %d were accepted, so one outcome went untested", accepted[true])
	}
}

func FuzzLoad(f *testing.F) {
	for _, name := range []string{"win", "draw"} {
		text, err := os.ReadFile("verify/testdata/version1-" + name + ".cert")
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(text))
	}
	f.Fuzz(func(t *testing.T, text string) {
		loaded, err := Load(strings.NewReader(text))
		if err != nil {
			return
		}
		const minimaxReach = 12
		room := 0
		for board := range 9 {
			if !loaded.Position.Shut().Has(board) {
				room += loaded.Position.Empty(board).Count()
			}
		}
		if room <= minimaxReach {
			wantRefusedOrTrue(t, reference.Minimax{}, text)
		}
	})
}
