package solver_test

import (
	"context"
	"fmt"
	"log"

	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

func Example() {
	p, err := notation.ParsePosition("oxooxxxxx/xxo.xx.oo/oxxoxxxoo/oxox.xxxo/o.xxooooo/ooooxoxox/xoooxooxo/ooxooxxxo/xoxxxxxxo o 2 original")
	if err != nil {
		log.Fatal(err)
	}
	s, err := solver.New(solver.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer s.Close()
	a := s.Solve(context.Background(), p, solver.Request{Goal: solver.GoalMoves})
	fmt.Println(a.Result(), a.Line[0], a.Moves[1].Move, a.Moves[1].Result())
	// Output: win 2-7 2-4 draw
}
