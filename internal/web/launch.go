package web

import (
	"io"

	"github.com/pkg/browser"
)

// OpenBrowser shows an address in the user's browser. It may not return until that is closed.
func OpenBrowser(address string) error {
	browser.Stdout, browser.Stderr = io.Discard, io.Discard
	return browser.OpenURL(address)
}
