package textio

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"
)

func TestNewReader(t *testing.T) {
	for name, c := range map[string]struct{ saved, want string }{
		"empty":                {"", ""},
		"UTF-8":                {"é–\ufffd\n", "é–\ufffd\n"},
		"byte-order marks":     {"\ufeffa\n\ufeffb", "a\nb"},
		"line ends":            {"a\r\nb\rc\n\r\n", "a\nb\nc\n\n"},
		"Windows-1252":         {"5\x963 \xbd caf\xe9", "5–3 ½ café"},
		"UTF-16 little-endian": {"\xff\xfea\x00\x13\x20\r\x00\n\x00", "a–\n"},
		"UTF-16 big-endian":    {"\xfe\xff\x00a\x20\x13", "a–"},
		"unmarked little":      {"a\x00\x13\x20b\x00", "a–b"},
		"unmarked big":         {"\x00a\x20\x13\x00b", "a–b"},
	} {
		for _, source := range []io.Reader{strings.NewReader(c.saved), iotest.OneByteReader(strings.NewReader(c.saved))} {
			if got, err := io.ReadAll(NewReader(source)); err != nil || string(got) != c.want {
				t.Errorf("%s: got %q, %v; want %q", name, got, err, c.want)
			}
		}
	}
}

func outline(r io.Reader) string {
	var parts []string
	for line, err := range Lines(r) {
		switch {
		case errors.Is(err, errLongLine):
			parts = append(parts, fmt.Sprint(line.Number, ":long"))
		case err != nil:
			parts = append(parts, fmt.Sprint(line.Number, ":failed"))
		default:
			parts = append(parts, fmt.Sprint(line.Number, ":", len(line.Text)))
		}
	}
	return strings.Join(parts, " ")
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return copy(p, strings.Repeat("x", len(p))), nil }

func TestLines(t *testing.T) {
	full := strings.Repeat("x", MaxLine)
	for want, r := range map[string]io.Reader{
		"":                     strings.NewReader(""),
		"1:1 2:0 3:2":          strings.NewReader("a\r\n\r\nbc"),
		"1:1048576 2:long 3:1": strings.NewReader(full + "\n" + full + "x\na\n"),
		"1:long 2:1":           strings.NewReader(full + full + "\na"),
		"1:1 2:failed":         io.MultiReader(strings.NewReader("a\nb"), iotest.ErrReader(io.ErrClosedPipe)),
		"1:failed":             endless{},
	} {
		if got := outline(r); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func FuzzNewReader(f *testing.F) {
	f.Add([]byte("\xff\xfea\x00\r\x00"))
	f.Add([]byte("caf\xe9\r\n"))
	f.Fuzz(func(t *testing.T, saved []byte) {
		text, err := io.ReadAll(NewReader(strings.NewReader(string(saved))))
		if err != nil || !utf8.Valid(text) || strings.ContainsAny(string(text), "\r\ufeff") {
			t.Errorf("got %q, %v", text, err)
		}
	})
}
