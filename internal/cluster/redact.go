package cluster

import (
	"regexp"
	"strings"
)

// credentialShapes match up to the @ that ends credentials. The first group is kept.
// A password may hold any sign, so each goes on to the last @ that could be its end.
var credentialShapes = []*regexp.Regexp{
	// Any URL, since the scheme may be mistyped.
	regexp.MustCompile(`(?i)\b([a-z]+://).*@`),
	// USER:PASSWORD@ as all of the text or a quotation, where it may hold spaces.
	regexp.MustCompile(`(^|["'])` + userAndColon + `.*@`),
	// The same as a word.
	regexp.MustCompile(`([\s=])` + userAndColon + `\S*@`),
}

// A token shows by the port behind it, or its length: a file's name may hold an @ too.
var tokenShapes = []*regexp.Regexp{
	regexp.MustCompile(`(^|[\s"'=,])[^\s"'=,/\\]+@([\w.\[\]:-]+:(?:\d+(?:$|[\s"',])|\d{4,5}:))`),
	regexp.MustCompile(`(^|[\s"'=,])[\w-]{20,}@(\w)`),
}

// HideCredentials is for text that may quote a server's address which was given in
// the wrong place, with or without its scheme.
func HideCredentials(text string) string {
	if !strings.Contains(text, "@") {
		return text
	}
	for _, shape := range credentialShapes {
		text = shape.ReplaceAllString(text, "${1}***@")
	}
	for _, shape := range tokenShapes {
		text = shape.ReplaceAllString(text, "${1}***@${2}")
	}
	return text
}

// userAndColon matches neither a drive, as in C:\, nor a scheme, nor the end of a phrase.
const userAndColon = `(?:[^\s"':/\\=]*:(?:[^\s/\\]|/[^\s/])|(?:[^\s"':/\\=]{2,})?:\\)`
