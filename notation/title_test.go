package notation

import (
	"slices"
	"strings"
	"testing"
)

func TestFirstLineIsATitleOrAnError(t *testing.T) {
	const position = "........./........./........./........./..x....../........./........./........./......... o 3 original"
	for first, isTitle := range map[string]bool{
		"My puzzles":                          true,
		"Xbox league 2024/2025, 3-1 to Ann":   true,
		"endgames:":                           true,
		"my puzzles\n":                        true,
		"残局":                                  true,
		"Opening 5-5":                         true,
		"CC/NE NE/S":                          false,
		"5-33-8 8-4 oops\n":                   false,
		"garbage":                             false,
		"not a position":                      false,
		"xoxo.oooo/x....xxo./o.oxoooo. x 2\n": false,
		"XOXO.OOOO X....XXO. O.OXOOOO. X 2":   false,
		"XOX/OO. to move":                     false,
		"5-3 Oops what now":                   false,
	} {
		items := slices.Collect(Read(strings.NewReader(first+"\n"+position+"\n"), Options{}))
		if last := items[len(items)-1]; last.Err != nil {
			t.Errorf("the position below %q: %v", first, last.Err)
		}
		if isTitle && len(items) != 1 {
			t.Errorf("%q is a title, and gave %v", first, items[0].Err)
		}
		if !isTitle && (len(items) != 2 || items[0].Err == nil || items[0].Line != 1) {
			t.Errorf("%q got no error on line 1", first)
		}
	}
}
