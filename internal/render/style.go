// Package render turns positions and analyses into text, JSON and SVG.
package render

import (
	"os"

	"golang.org/x/term"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// Style adds colour to text. The zero value adds none.
type Style struct {
	Color bool
}

// StyleFor returns colour only for a terminal that has it, and only without NO_COLOR.
func StyleFor(stream any, getenv func(string) string) Style {
	return Style{Color: getenv("NO_COLOR") == "" && takesEscapes(stream, getenv)}
}

// IsTerminal reports whether a reader or writer is a terminal.
func IsTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func takesEscapes(stream any, getenv func(string) string) bool {
	file, ok := stream.(*os.File)
	return ok && IsTerminal(file) && getenv("TERM") != "dumb" && enableEscapes(file)
}

func (s Style) paint(code, text string) string {
	if !s.Color || text == "" {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}

// Bold makes text stand out.
func (s Style) Bold(text string) string { return s.paint("1", text) }

// Dim makes text recede.
func (s Style) Dim(text string) string { return s.paint("2", text) }

// Good colours text green.
func (s Style) Good(text string) string { return s.paint("32", text) }

// Doubtful colours text yellow.
func (s Style) Doubtful(text string) string { return s.paint("33", text) }

// Bad colours text red.
func (s Style) Bad(text string) string { return s.paint("31", text) }

// Side gives text the colour of a player.
func (s Style) Side(side game.Side, text string) string {
	return s.paint([2]string{"1;36", "1;35"}[side&1], text)
}
