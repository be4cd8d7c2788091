package nnue

import "testing"

func TestBoardsShareARowJustWhereTheirFeaturesAreEqual(t *testing.T) {
	const board = 4
	network, err := Load(valueShut)
	if err != nil {
		t.Fatal(err)
	}
	defer network.Close()
	rowOf, featuresOf := map[Features]uint32{}, map[uint32]Features{}
	// Downwards, a pattern is met before the one whose row it shares.
	for i := range Pattern(livePatterns) {
		p := livePatterns - 1 - i
		if mine, theirs := p.Split(); mine.HasLine() || theirs.HasLine() {
			continue
		}
		features, row := p.Features(board), network.BoardRow(board, p)
		if earlier, met := rowOf[features]; met && earlier != row {
			t.Fatalf("pattern %d has a row of its own, though its features have one", p)
		}
		if earlier, met := featuresOf[row]; met && earlier != features {
			t.Fatalf("pattern %d has the row of other features", p)
		}
		rowOf[features], featuresOf[row] = row, features
	}
}
