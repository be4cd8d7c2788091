package web

import (
	"net/http"
	"net/url"
	"slices"
)

const (
	// maxRequestBytes bounds what a page may send, pasted text and dropped files included.
	maxRequestBytes = 4 << 20
	// policy lets the page load nothing but its own files, and no other page frame it.
	policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
		"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)

// guarded keeps other sites from using the server, and bounds each request.
func guarded(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", policy)
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cache-Control", "no-store")
		switch {
		case !namesThisMachine(r.Host):
			fail(w, refusal{http.StatusForbidden, "this server answers only to the names 127.0.0.1 and localhost"})
		case fromAnotherSite(r):
			fail(w, refusal{http.StatusForbidden, "this server answers only its own page"})
		case r.ContentLength > maxRequestBytes:
			fail(w, errTooLarge)
		default:
			r.Body = http.MaxBytesReader(w, r.Body, maxRequestBytes)
			next.ServeHTTP(w, r)
		}
	})
}

// namesThisMachine stops a site that has pointed its own name at 127.0.0.1. Any
// port will do, since a tunnel may change it.
func namesThisMachine(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	return name == "127.0.0.1" || name == "localhost"
}

// fromAnotherSite lets a link on another site lead to the page, and no more.
func fromAnotherSite(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" && origin != "http://"+r.Host {
		return true
	}
	followsLink := r.Method == http.MethodGet && r.URL.Path == "/"
	return !followsLink && !slices.Contains([]string{"", "none", "same-origin"}, r.Header.Get("Sec-Fetch-Site"))
}
