package main

import (
	"slices"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// opening is a position and the moves that lead to it.
type opening struct {
	position game.Position
	moves    []game.Move
}

func start() opening { return opening{position: game.Start(game.Original)} }

func (o opening) after(m game.Move) opening {
	return opening{o.position.After(m), append(slices.Clone(o.moves), m)}
}

func (o opening) last() game.Move { return o.moves[len(o.moves)-1] }

// successors returns where the openings' legal moves lead, without mirror images.
func successors(openings ...opening) []opening {
	var all []opening
	for _, o := range openings {
		for _, m := range o.position.Moves() {
			all = append(all, o.after(m))
		}
	}
	return withoutMirrors(all)
}

func withoutMirrors(openings []opening) (distinct []opening) {
	seen := map[game.Position]bool{}
	for _, o := range openings {
		if canonical, _ := o.position.Canonical(); !seen[canonical] {
			seen[canonical] = true
			distinct = append(distinct, o)
		}
	}
	return distinct
}

// exchanges returns the positions after O's nth move, if X opens in the board's
// own cell and sends O back there each time.
func exchanges(board, n int) []opening {
	openings := successors(start().after(game.NewMove(board, board)))
	for range n - 1 {
		for i, o := range openings {
			openings[i] = o.after(game.NewMove(o.last().Cell(), board))
		}
		openings = successors(openings...)
	}
	return openings
}
