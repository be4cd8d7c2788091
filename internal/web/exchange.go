package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/web/view"
)

// refusal is an error with a status of its own. Any other is the request's fault.
type refusal struct {
	status int
	text   string
}

func (r refusal) Error() string { return r.text }

var errTooLarge = refusal{http.StatusRequestEntityTooLarge, fmt.Sprintf("that is more than the %d MiB that the page takes", maxRequestBytes>>20)}

// fail answers with a sentence for the user, as plain text.
func fail(w http.ResponseWriter, err error) {
	status := http.StatusBadRequest
	if refused, ok := errors.AsType[refusal](err); ok {
		status = refused.status
	}
	http.Error(w, err.Error(), status)
}

// readBody reads to the end, from when the request's context ends with its connection.
func readBody(r *http.Request) ([]byte, error) {
	body, err := io.ReadAll(r.Body)
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return nil, errTooLarge
	}
	return body, err
}

// send writes one line of JSON at once. If the page has gone, the request's context says so.
func send(w http.ResponseWriter, message any) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(message)
	_ = http.NewResponseController(w).Flush()
}

// streaming serves a request in JSON with any number of answers. An error must come before the first.
func streaming[Request any](work func(context.Context, Request, func(any)) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var request Request
		body, err := readBody(r)
		if err == nil {
			err = json.Unmarshal(body, &request)
		}
		if err == nil {
			err = work(r.Context(), request, func(message any) { send(w, message) })
		}
		if r.Context().Err() != nil {
			// Half an answer must not pass for a whole one.
			panic(http.ErrAbortHandler)
		}
		if err != nil {
			fail(w, err)
		}
	}
}

// answering serves a request in JSON with one answer.
func answering[Request, Answer any](work func(context.Context, Request) (Answer, error)) http.HandlerFunc {
	return streaming(func(ctx context.Context, request Request, send func(any)) error {
		answer, err := work(ctx, request)
		if err == nil {
			send(answer)
		}
		return err
	})
}

// place names a position as the page knows it: by the squares played from a record's start.
type place struct {
	Start   string `json:"start"`
	Squares []int  `json:"squares"`
}

func (at place) position() (game.Position, error) {
	p, err := view.ParseStart(at.Start)
	if err != nil {
		return p, err
	}
	for i, square := range at.Squares {
		move, err := view.LegalMove(p, square)
		if err != nil {
			return p, fmt.Errorf("ply %d: %w", i+1, err)
		}
		p.Play(move)
	}
	return p, nil
}

// moveAt names a move.
type moveAt struct {
	place
	Square int `json:"square"`
}

func (at moveAt) move() (game.Position, game.Move, error) {
	p, err := at.position()
	if err != nil {
		return p, game.NoMove, err
	}
	move, err := view.LegalMove(p, at.Square)
	return p, move, err
}
