package table

import (
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"github.com/uttt-analyze/uttt-analyze/internal/sys/textio"
)

var options = Options{Key: "position", IsData: func(line string) bool { return strings.HasPrefix(line, "P") }}

// describe returns each row as "line name=text ...", or "line error".
func describe(rows func(func(Row) bool)) []string {
	var described []string
	for row := range rows {
		text := fmt.Sprint(row.Line)
		if row.Err != nil {
			row.Fields, text = nil, text+" error"
		}
		for _, f := range row.Fields {
			text += " " + f.Name + "=" + f.Text
		}
		described = append(described, text)
	}
	return described
}

func inUTF16(text string) string {
	data := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(text)) {
		data = append(data, byte(unit), byte(unit>>8))
	}
	return string(data)
}

func TestRows(t *testing.T) {
	long := strings.Repeat("x", textio.MaxLine+1)
	tests := []struct {
		name, text string
		want       []string
	}{
		{"tabs", "id\tposition\n1\tP, Q\n", []string{"2 id=1 position=P, Q"}},
		{"commas, no last line end", "Position,ID\nP,1", []string{"2 Position=P ID=1"}},
		{"semicolons", "sep=;\nid;position\n1,5;P\n", []string{"3 id=1,5 position=P"}},
		{"one column", "position\n5-5, 5-1\n", []string{"2 position=5-5, 5-1"}},
		{"aligned", "id   position  note\n-    P x -     a b\n", []string{"2 id= position=P x - note=a b"}},
		{"UTF-16 and CRLF", inUTF16("id\tposition\r\né\tP\r\n"), []string{"2 id=é position=P"}},
		{"byte-order mark", "\ufeffposition,id\nP,1\n", []string{"2 position=P id=1"}},
		{"title and empty rows", "My positions,\n,\nid,position\n,\n\n1,P\n", []string{"6 id=1 position=P"}},
		{"comments", "# id,position\nid,position\n# none\n#old,Q\n#7,P\n", []string{"5 id=#7 position=P"}},
		{"column named #", "#,position\n1,P\n", []string{"2 #=1 position=P"}},
		{"quotes", "\"id\", \"position\"\n\"a \"\"b\"\",\n\n# c\" ,P\n2,Q\n", []string{"2 id=a \"b\",\n\n# c position=P", "5 id=2 position=Q"}},
		{"stray quotes", "position,id\nP,\"open\nQ,\"b\"\nR,\"c\" d\nS,\"end\n", []string{`2 position=P id="open`, "3 position=Q id=b", `4 position=R id="c" d`, `5 position=S id="end`}},
		{"guards", "position,id\n'5-3,''a\n", []string{"2 position=5-3 id='a"}},
		{"padding", " id , position \n 1 , P \n", []string{"2 id=1 position=P"}},
		{"short and long rows", "position,id\nP\nQ,1,2\nR,1,,\n", []string{"2 position=P id=", "3 error", "4 position=R id=1"}},
		{"unnamed and repeated names", ",position,a,A,\n0,P,1,2,\n", []string{"2 column_1=0 position=P a=1 A_2=2"}},
		{"joined files", "position,id\nP,1\nposition,id\nQ,2\n", []string{"2 position=P id=1", "4 position=Q id=2"}},
		{"long line", "position\n" + long + "\nP\n", []string{"2 error", "3 position=P"}},
		{"JSON Lines", "{\"position\":\"P\",\"n\":[1, {\"a\": \"}\"}],\"x\":null}\n\n# c\n{\"id\":7}\n", []string{`1 position=P n=[1,{"a":"}"}]`, "4 id=7"}},
		{"broken JSON Lines", "{\"a\":\"cut\n{\"a\":1\n{\"a\":\n{\"a\":2}\nwords\n{\"a\":3}", []string{"1 error", "2 error", "3 error", "4 a=2", "5 error", "6 a=3"}},
		{"JSON array", "[\n  {\n    \"a\":\n    {\"b\": 1}\n  },\n  5,\n  {\"a\": \"\\\"\\\\\"}\n]\n", []string{`2 a={"b":1}`, "6 error", `7 a="\`}},
		{"JSON array cut short", "[{\"a\":1},", []string{"1 a=1", "1 error"}},
		{"JSON array past the line limit", "[" + strings.Repeat(" ", 100) + `{"a":1},` + strings.Repeat(" ", len(long)) + `{"a":2}]`, []string{"1 a=1", "1 a=2"}},
		{"JSON under a title", "Mine\n```json\n[\n// first\n{\"a\":NaN,\"b\":\"NaN\"}]\n```\n", []string{"5 b=NaN"}},
		{"fenced table", "```\nposition,id\nP,1\n```\n", []string{"3 position=P id=1"}},
		{"JSON strings", `["start", "5-5"]`, []string{"1 position=start", "1 position=5-5"}},
		{"indented objects", "{\n \"a\": 1\n}\n{\n \"a\": 2\n}\n", []string{"1 a=1", "4 a=2"}},
		{"deep JSON", `{"a":` + strings.Repeat("[", 20000) + strings.Repeat("]", 20000) + "}\n{\"a\":1}", []string{"1 error", "2 a=1"}},
		{"endless JSON", `{"a":"` + strings.Repeat("x", textio.MaxJSON), []string{"1 error"}},
		{"wide header", "position" + strings.Repeat(",a", MaxColumns) + "\nP\nQ\n", []string{"1 error"}},
		{"wide object", `{"a":1` + strings.Repeat(`,"a":1`, MaxColumns) + "}\n{\"a\":1}", []string{"1 error", "2 a=1"}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			sources := []io.Reader{strings.NewReader(test.text)}
			if len(test.text) < 1000 {
				sources = append(sources, iotest.OneByteReader(strings.NewReader(test.text)))
			}
			for _, source := range sources {
				input := Open(source, options)
				if input.Rows == nil {
					t.Fatal("not seen as a table")
				}
				if got := describe(input.Rows); !slices.Equal(got, test.want) {
					t.Errorf("got %q, want %q", got, test.want)
				}
			}
		})
	}
}

func TestOtherTextsComeBackWhole(t *testing.T) {
	for _, text := range []string{
		"", "P\nposition\n", "[Position \"P\"]\n\n5-5\n", "[4, 2, 7]", "[X \"a\"]\n{\"quoted\"} 5-5", `["5-5", "5-1"]`, "{a comment} 5-5",
		strings.Repeat("words\n", 30) + "position\n", strings.Repeat("x", 3*headBytes),
	} {
		input := Open(strings.NewReader(text), Options{Key: options.Key, IsData: options.IsData, Live: true})
		if input.Rows != nil || input.Paused {
			t.Fatalf("%.40q: got %+v, want plain text", text, input)
		}
		if got, err := io.ReadAll(input.Text); string(got) != text || err != nil {
			t.Errorf("%.40q came back as %.40q, %v", text, got, err)
		}
	}
}

func TestReadErrorIsARow(t *testing.T) {
	for _, text := range []string{"position\nP\n", "{\"position\":\"P\"}\n"} {
		got := describe(Open(io.MultiReader(strings.NewReader(text), iotest.ErrReader(io.ErrNoProgress)), options).Rows)
		if len(got) != 2 || !strings.HasSuffix(got[1], "error") {
			t.Errorf("%q: got %q, want a row and an error", text, got)
		}
	}
}

func TestRowsDoNotWaitForMore(t *testing.T) {
	for _, text := range []string{"position,id\nP,1\n", `{"position":"P"}` + "\n", "[\n" + `{"position":"P"}` + "\n"} {
		reader, writer := io.Pipe()
		go func() { _, _ = io.WriteString(writer, text) }()
		for row := range Open(reader, options).Rows {
			if got, _ := Get(row.Fields, "position"); got != "P" {
				t.Errorf("%q: got %+v", text, row)
			}
			break
		}
		_ = writer.Close()
	}
}

func TestPauseLosesNothing(t *testing.T) {
	reader, writer := io.Pipe()
	go func() { _, _ = io.WriteString(writer, "first\n") }()
	input := Open(reader, Options{Key: "position", Live: true})
	go func() {
		_, _ = io.WriteString(writer, "second\n")
		_ = writer.Close()
	}()
	if got, _ := io.ReadAll(input.Text); !input.Paused || string(got) != "first\nsecond\n" {
		t.Errorf("got %q, paused %v", got, input.Paused)
	}
}

func TestDelimitedCellStaysText(t *testing.T) {
	for text, want := range map[string]string{
		"=1+1": "'=1+1", "+1": "'+1", "-a": "'-a", "@x": "'@x", " =1": "' =1", "5-3": "'5-3", "5-3 3-5": "'5-3 3-5",
		"1/2": "'1/2", "'a": "''a", "a;=1": `"a;=1"`, "-1.5": "-1.5", "win": "win", "2024-12-15": "2024-12-15",
	} {
		if got := DelimitedCell(text); got != want {
			t.Errorf("DelimitedCell(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestDelimitedCellsReadBack(t *testing.T) {
	const alphabet = "a5-='\"#,;\t\n "
	random := rand.New(rand.NewPCG(1, 2))
	for range 600 {
		cell := make([]byte, random.IntN(6))
		for i := range cell {
			cell[i] = alphabet[random.IntN(len(alphabet))]
		}
		separator := []string{",", "\t"}[random.IntN(2)]
		text := "id" + separator + "position\n" + DelimitedCell(string(cell)) + separator + "P\n"
		got := describe(Open(strings.NewReader(text), options).Rows)
		if want := []string{"2 id=" + string(cell) + " position=P"}; !slices.Equal(got, want) {
			t.Fatalf("%q read back as %q, want %q", text, got, want)
		}
	}
}

func FuzzOpen(f *testing.F) {
	f.Add("id,position\n\"a\nb\",P\n")
	f.Add(`[{"position":"P","a":[1]},"start"]`)
	f.Fuzz(func(t *testing.T, text string) {
		input := Open(strings.NewReader(text), options)
		if input.Rows == nil {
			return
		}
		last := 1
		for row := range input.Rows {
			if row.Line < last {
				t.Fatalf("line %d comes after line %d", row.Line, last)
			}
			last = row.Line
		}
	})
}
