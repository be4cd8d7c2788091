package main

import (
	"fmt"
	"slices"
	"strings"
)

// answer is what the program's JSON says of a position, or of a move.
type answer struct {
	Move, Result string
	Plies        *int
	Moves        []answer
	Nodes        uint64
	TimeMs       float64 `json:"time_ms"`
}

func (a answer) meets(goal string) bool {
	decisive := a.Result == "win" || a.Result == "loss"
	switch goal {
	case "win":
		return a.Result != "unknown" && a.Result != "no-loss"
	case "result":
		return decisive || a.Result == "draw"
	case "moves":
		return len(a.Moves) > 0 && !slices.ContainsFunc(a.Moves, func(m answer) bool { return !m.meets("fastest") })
	}
	return a.Result == "draw" || decisive && a.Plies != nil
}

// value is all that the goal asks for, on which any two builds that meet it must agree.
func (a answer) value(goal string) string {
	switch {
	case goal == "win":
		return fmt.Sprint(a.Result == "win")
	case goal == "moves":
		values := make([]string, len(a.Moves))
		for i, m := range a.Moves {
			values[i] = m.Move + " " + m.value("fastest")
		}
		slices.Sort(values)
		return strings.Join(values, ", ")
	case goal == "fastest" && a.Plies != nil:
		return fmt.Sprint(a.Result, " in ", *a.Plies)
	}
	return a.Result
}
