package render

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"
)

const (
	eraseLine    = "\r\x1b[K"
	defaultWidth = 80
)

// LiveLine is a line of progress that is rewritten in place. Where the stream is
// not a terminal it writes nothing. It is safe for concurrent use.
type LiveLine struct {
	// to is nil where nothing is shown.
	to    io.Writer
	width func() int

	mu    sync.Mutex
	shown bool
	// midLine is set while other output has left a line unfinished.
	midLine bool
}

// NewLiveLine returns a live line on the stream.
func NewLiveLine(stream io.Writer, getenv func(string) string) *LiveLine {
	file, ok := stream.(*os.File)
	if !ok || !takesEscapes(file, getenv) {
		return &LiveLine{}
	}
	return &LiveLine{to: file, width: func() int {
		if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
			return width
		}
		return defaultWidth
	}}
}

// Enabled reports whether anyone can see the line.
func (l *LiveLine) Enabled() bool { return l.to != nil }

// Set shows text in place of what the line held. Call it a few times a second at most.
func (l *LiveLine) Set(text string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.to == nil || l.midLine {
		return
	}
	// A line that wrapped could not be erased.
	runes := []rune(Safe(text))
	fmt.Fprint(l.to, eraseLine+string(runes[:min(len(runes), l.width()-1)]))
	l.shown = true
}

// Clear removes the line until the next Set.
func (l *LiveLine) Clear() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.erase()
}

func (l *LiveLine) erase() {
	if l.shown {
		fmt.Fprint(l.to, eraseLine)
		l.shown = false
	}
}

// Around returns a writer for other output to the same terminal, which clears the
// line before each write and takes one write at a time.
func (l *LiveLine) Around(w io.Writer) io.Writer { return aroundLine{l, w} }

type aroundLine struct {
	line *LiveLine
	to   io.Writer
}

func (a aroundLine) Write(data []byte) (int, error) {
	a.line.mu.Lock()
	defer a.line.mu.Unlock()
	a.line.erase()
	if len(data) > 0 {
		a.line.midLine = data[len(data)-1] != '\n'
	}
	return a.to.Write(data)
}

// Progress is how far a job of many parts has come.
type Progress struct {
	// Done counts the parts that are finished, and Noun names them: "games".
	Done int
	Noun string
	// Fraction is the share of the whole that is finished, or negative if unknown.
	Fraction float64
	Elapsed  time.Duration
}

// String returns a bar with the time left, or just the count where the whole is unknown.
func (p Progress) String() string {
	const barWidth = 24
	done := Count(uint64(max(p.Done, 0))) + " " + p.Noun
	if !(p.Fraction >= 0) {
		return done + " in " + p.Elapsed.Round(time.Second).String()
	}
	fraction := min(p.Fraction, 1)
	filled := int(fraction * barWidth)
	text := fmt.Sprintf("[%s%s] %3d%%  %s", strings.Repeat("#", filled), strings.Repeat("-", barWidth-filled), int(100*fraction), done)
	if left := p.Elapsed.Seconds() * (1 - fraction) / fraction; p.Elapsed >= time.Second && left < 1e9 {
		text += ", about " + (time.Duration(left+1) * time.Second).String() + " left"
	}
	return text
}
