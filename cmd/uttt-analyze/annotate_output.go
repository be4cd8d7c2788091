package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/internal/annotate/report"
	"github.com/uttt-analyze/uttt-analyze/internal/sys/atomicfile"
)

// createPageFile opens the file of --html, if any, before the long work.
func (in *invocation) createPageFile() (*atomicfile.File, error) {
	if !in.flags.IsSet("html") {
		return nil, nil
	}
	path, err := parsePath(in.flags.String("html"))
	if err != nil {
		return nil, usageErrorf("--html: %w", err)
	}
	if holdsGames(path, in.args) {
		return nil, usageErrorf("--html names the page to write, and would overwrite the games in %s", path)
	}
	file, err := atomicfile.Create(path)
	if err == nil {
		in.atExit(file.Discard)
	}
	return file, err
}

// holdsGames reports whether a file is one of the inputs, or has a game file's name.
func holdsGames(path string, inputs []string) bool {
	_, err := os.Stat(path)
	return isOneOf(path, inputs...) || err == nil && strings.EqualFold(filepath.Ext(path), ".pgn")
}

// reviewOutput prints each review as it comes, and gathers them for the page.
type reviewOutput struct {
	in       *invocation
	pageFile *atomicfile.File
	page     report.Page
	reviewed int
	failure  error
}

func (o *reviewOutput) add(g *report.Game) error {
	if o.pageFile != nil {
		o.page.Add(g)
	}
	text := ""
	switch {
	case o.in.json():
		text = string(report.JSON(g))
	case g.Err != nil:
	case o.in.format == formatGame:
		text = report.GameFile(g)
	default:
		text = report.Text(g, o.in.style)
	}
	if g.Err != nil {
		o.in.reportError(g.Err)
		o.failure = errReported
	} else if o.reviewed++; o.reviewed > 1 && !o.in.json() {
		text = "\n" + text
	}
	_, err := io.WriteString(o.in.stdout, text)
	return err
}

func (o *reviewOutput) finish() error {
	if o.pageFile == nil || o.reviewed == 0 {
		return o.failure
	}
	if err := o.page.Write(o.pageFile); err != nil {
		return err
	}
	if err := o.pageFile.Commit(); err != nil {
		return err
	}
	o.in.notef("The page is in %s: open it in a browser.", o.in.flags.String("html"))
	return o.failure
}
