// Package static holds the scripts and styles of the pages. The server sends them
// as they are, and a review's file gets them joined into one of each.
package static

import (
	"embed"
	"io/fs"
	"strings"
)

// Files holds the page of the server as index.html, and all that it loads.
//
//go:embed index.html icon.svg styles scripts/*/*.js
var Files embed.FS

// Style returns the style sheets that both pages use, as one.
func Style() (string, error) {
	var style strings.Builder
	for _, name := range []string{"base", "layout", "board", "panels"} {
		sheet, err := read(Files, "styles/"+name+".css")
		if err != nil {
			return "", err
		}
		style.WriteString(sheet)
	}
	return style.String(), nil
}

// read returns a file with plain line ends, whatever the checkout that was built had.
func read(files fs.FS, name string) (string, error) {
	data, err := fs.ReadFile(files, name)
	return strings.ReplaceAll(string(data), "\r\n", "\n"), err
}
