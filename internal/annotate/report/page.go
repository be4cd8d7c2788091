package report

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"strings"
)

var (
	//go:embed page/page.html
	pageTemplate string
	//go:embed page/page.css
	pageStyle string
	//go:embed page/dom.js
	domScript string
	//go:embed page/board.js
	boardScript string
	//go:embed page/graph.js
	graphScript string
	//go:embed page/page.js
	pageScript string
)

// Page is a web page of reviews that needs no other file. The zero value is empty.
type Page struct {
	games []pageGame
}

// Add puts a game on the page, or its error if it is broken.
func (p *Page) Add(g *Game) { p.games = append(p.games, newPageGame(g, len(p.games)+1)) }

// Write writes the page, which must have a game.
func (p *Page) Write(w io.Writer) error {
	page, err := template.New("page").Parse(pageTemplate)
	if err != nil {
		return err
	}
	title := p.games[0].Title
	if len(p.games) > 1 {
		title = fmt.Sprintf("Review of %d games", len(p.games))
	}
	script := domScript + boardScript + graphScript + pageScript
	return page.Execute(w, map[string]any{
		"Title":  title,
		"Games":  p.games,
		"Style":  template.CSS(pageStyle),
		"Script": template.JS(script),
		// Behind the escaping, a second guard: the browser runs and loads nothing else.
		"Policy": fmt.Sprintf("default-src 'none'; style-src %s; script-src %s", digest(pageStyle), digest(script)),
	})
}

// digest names a style or script in a content security policy. Browsers hash it
// with plain line ends, whatever the checkout that was built had.
func digest(source string) string {
	sum := sha256.Sum256([]byte(strings.ReplaceAll(source, "\r\n", "\n")))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
