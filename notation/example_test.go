package notation_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/notation"
)

func ExampleParse() {
	item, err := notation.Parse("C/NE NE/S S/W", notation.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(item.Notes[0])
	fmt.Println(notation.Grid.FormatMoves(item.Start, item.Moves()))
	fmt.Println(notation.FormatPosition(item.Position()))
	// Output:
	// read as compass notation, under original rules (the default)
	// f6 h7 d2
	// ........./........./.......o./........./..x....../........./........./...x...../......... o 4 original
}

func ExampleRead() {
	const file = `[X "Ann"]
1. 5-3 3-7 2. 3-5 *

[X "Bo"]
1. 5-5 5-1?! {too soon} (5-2) 1-0`
	for item := range notation.Read(strings.NewReader(file), notation.Options{}) {
		if item.Err != nil {
			fmt.Println(item.Err)
			continue
		}
		fmt.Print(notation.Native.FormatGame(item.Game))
	}
	// Output:
	// line 2: ply 3: 3-5 is not allowed, X was sent to board 7
	// [X "Bo"]
	// [Rules "original"]
	//
	// 1. 5-5 5-1?! {too soon} (1... 5-2) 1-0
}
