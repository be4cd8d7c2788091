package game_test

import (
	"fmt"

	"github.com/uttt-analyze/uttt-analyze/game"
)

func ExamplePosition_Check() {
	p := game.Start(game.Original)
	p.Play(game.NewMove(4, 2))
	fmt.Println(len(p.Moves()), p.Moves()[0])
	fmt.Println(p.Check(game.NewMove(6, 0)))
	// Output:
	// 9 3-1
	// O was sent to board 3
}
