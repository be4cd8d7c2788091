package game_test

import (
	"fmt"

	"github.com/uttt-analyze/uttt-analyze/game"
)

func ExamplePosition_Check() {
	p := game.Start(game.Original)
	p.Play(game.NewMove(4, 2))
	fmt.Println(p.Moves())
	fmt.Println(p.Check(game.NewMove(6, 0)))
	// Output:
	// [3-1 3-2 3-3 3-4 3-5 3-6 3-7 3-8 3-9]
	// O was sent to board 3
}
