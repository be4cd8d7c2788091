package report

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html/template"
	"io"

	"github.com/uttt-analyze/uttt-analyze/internal/web/static"
	"github.com/uttt-analyze/uttt-analyze/internal/web/view"
)

//go:embed page.html
var pageTemplate string

// Page is a web page of reviews that needs no other file. The zero value is empty.
type Page struct {
	entries []pageEntry
	// games holds each game as JSON, which takes far less memory than its parts.
	games   []template.JS
	summary Summary
	err     error
}

// pageGame is all that the page shows of a game that could be read.
type pageGame struct {
	Record view.Record `json:"record"`
	Review view.Review `json:"review"`
}

// Add puts a game on the page, or its error if it is broken.
func (p *Page) Add(g *Game) {
	number := len(p.entries) + 1
	p.entries = append(p.entries, newPageEntry(g, number))
	var shown *pageGame
	if g.Err == nil {
		shown = &pageGame{g.PageRecord(number), g.PageReview()}
		p.summary.Add(g)
	}
	// Marshal escapes <, > and &, so no text can end the element that holds it.
	data, err := json.Marshal(shown)
	if p.games = append(p.games, template.JS(data)); err != nil {
		p.err = err
	}
}

// Write writes the page, which must have a game.
func (p *Page) Write(w io.Writer) error {
	if p.err != nil {
		return p.err
	}
	page, err := template.New("page").Parse(pageTemplate)
	if err != nil {
		return err
	}
	style, err := static.Style()
	if err != nil {
		return err
	}
	script, err := static.Script("scripts/file/main.js")
	if err != nil {
		return err
	}
	title := p.entries[0].Title
	if len(p.entries) > 1 {
		title = fmt.Sprintf("Review of %d games", len(p.entries))
	}
	return page.Execute(w, map[string]any{
		"Title":    title,
		"Overview": pageOverview{Title: title, Games: p.entries, Players: pagePlayers(&p.summary)},
		"Games":    p.games,
		"Style":    template.CSS(style),
		"Script":   template.JS(script),
		// Behind the escaping, a second guard: the browser runs and loads nothing else.
		"Policy": fmt.Sprintf("default-src 'none'; style-src %s; script-src %s", digest(style), digest(script)),
	})
}

// digest names a style or script in a content security policy.
func digest(source string) string {
	sum := sha256.Sum256([]byte(source))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
