package view

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/annotate/reason"
)

// Review is the verdict on the main line of a Record.
type Review struct {
	Facts   string   `json:"facts"`
	Notes   []Note   `json:"notes"`
	Players []Player `json:"players"`
	// Analyses has one for the start and one after each move, and Verdicts one for each move.
	Analyses []Analysis `json:"analyses"`
	Verdicts []Verdict  `json:"verdicts"`
}

// Note is a sentence about the whole game, and the ply that it speaks of, or 0.
type Note struct {
	Text string `json:"text"`
	Ply  int    `json:"ply"`
}

// Player is how one side played.
type Player struct {
	Side     string `json:"side"`
	Name     string `json:"name"`
	Accuracy string `json:"accuracy"`
	// Counts holds the numbers of inaccuracies, mistakes and blunders.
	Counts []int `json:"counts"`
}

// Verdict is the judgement of a move.
type Verdict struct {
	Mark string `json:"mark"`
	Text string `json:"text"`
	// Proved says that the mark rests on a proof.
	Proved bool    `json:"proved,omitempty"`
	Reason *Reason `json:"reason,omitempty"`
	// Remark is the comment that a saved game gets.
	Remark string `json:"remark,omitempty"`
}

// Reason says why a move is bad, with the facts to draw after it and after the better move.
type Reason struct {
	Text   string `json:"text"`
	Played Facts  `json:"played"`
	Better *Facts `json:"better,omitempty"`
}

// Facts is what a sentence says of a line.
type Facts struct {
	SentTo   game.Mask `json:"sentTo"`
	FreeMove bool      `json:"freeMove"`
	Falls    []Claim   `json:"falls"`
	BigLines []Claim   `json:"bigLines"`
}

// Claim gives boards to a side: "x", "o" or "tied".
type Claim struct {
	Side   string    `json:"side"`
	Boards game.Mask `json:"boards"`
}

// NewReason spells out a reason.
func NewReason(r reason.Reason) *Reason {
	spelt := &Reason{Text: r.Text, Played: newFacts(r.Played)}
	if r.Better.Line != nil {
		spelt.Better = new(newFacts(r.Better))
	}
	return spelt
}

// NewRefutation is NewReason for someone who is still looking for the better
// move. It is nil if the sentence would give that away.
func NewRefutation(r reason.Reason, found bool) *Reason {
	if !found || r.Better.Line != nil {
		return nil
	}
	return NewReason(r)
}

func newFacts(f reason.Facts) Facts {
	facts := Facts{SentTo: f.SentTo, FreeMove: f.FreeMove, Falls: []Claim{}, BigLines: []Claim{}}
	for _, fall := range f.Falls {
		claim := Claim{fall.Side.String(), 1 << fall.Board}
		if fall.Tied {
			claim.Side = "tied"
		}
		facts.Falls = append(facts.Falls, claim)
	}
	for _, line := range f.BigLines {
		facts.BigLines = append(facts.BigLines, Claim{line.Side.String(), line.Boards})
	}
	return facts
}
