package store_test

import (
	"fmt"
	"log"
	"os"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/solver"
	"github.com/uttt-analyze/uttt-analyze/tt/store"
)

// A proof outlives the Store that saved it, and answers for mirror images too.
// To have searches do the saving, pass the Store in solver.Options.
func Example() {
	dir, err := os.MkdirTemp("", "store")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	options := store.Options{Warn: func(err error) { log.Print(err) }}

	// After 5-5 5-1, X wins within 41 plies by 1-5.
	p := game.Start(game.Original)
	p.Play(game.NewMove(4, 4))
	p.Play(game.NewMove(4, 0))
	bounds := solver.Unbounded()
	bounds.Lower = solver.WinIn(41)

	kept, err := store.Open(dir, options)
	if err != nil {
		panic(err)
	}
	kept.SaveProof(p, solver.Proof{Bounds: bounds, Line: []game.Move{game.NewMove(0, 4)}})
	_ = kept.Close()

	if kept, err = store.Open(dir, options); err != nil {
		panic(err)
	}
	defer func() { _ = kept.Close() }()
	proof, found := kept.Proof(p.Transform(1))
	fmt.Println(found, proof.Bounds.Result(), proof.Line[0])
	// Output: true win 3-5
}
