package protocol

import (
	"strings"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
)

func TestCodinGameTurns(t *testing.T) {
	tests := []struct {
		name, input, output, failure string
		searches                     int
	}{
		{"starts", "-1 -1\r\n2\r\n0 0\r\n8 8\r\n", "8 8\n", "", 1},
		{"obeys a single move", "-1 -1\n1\n3 5\n2 7\n1\n7 3\n", "3 5\n7 3\n", "", 0},
		{"keeps to the list", "4 4\n2\n3 3\n3 4\n", "3 3\n", "", 1},
		{"needs no list", "4 4\n0\n", "5 5\n", "", 1},
		{"begins anew", "-1 -1\n1\n4 4\n-1 -1\n1\n4 4\n", "4 4\n4 4\n", "", 0},
		{"illegal move", "-1 -1\n1\n4 4\n0 0\n", "4 4\n", "line 4: the opponent's move", 0},
		{"illegal offer", "4 4\n1\n0 0\n", "", "line 3: the offered move", 0},
		{"bad count", "4 4\n1000000000000\n", "", "line 2: \"1000000000000\" is not a count", 0},
		{"cut short", "4 4\n2\n3 3\n", "", "in the middle of a turn", 0},
	}
	for _, test := range tests {
		var output strings.Builder
		searcher := &mockSearcher{}
		engine := mockEngine(searcher)
		engine.Rules, engine.Limits.Nodes = game.CodinGame, 1
		err := engine.ServeCodinGame(t.Context(), strings.NewReader(test.input), &output)
		if (err != nil) != (test.failure != "") || err != nil && !strings.Contains(err.Error(), test.failure) {
			t.Errorf("%s: error %v, want %q", test.name, err, test.failure)
		}
		if output.String() != test.output || len(searcher.limits) != test.searches {
			t.Errorf("%s: output %q after %d searches, want %q after %d", test.name, &output, len(searcher.limits), test.output, test.searches)
		}
	}
}
