package web

import (
	"context"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/play"
	"github.com/uttt-analyze/uttt-analyze/internal/web/view"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

// session is what a page asks for first.
type session struct {
	Run          string      `json:"run"`
	Rules        []ruleSet   `json:"rules"`
	Notations    []string    `json:"notations"`
	PuzzleSets   []string    `json:"puzzleSets"`
	FullStrength int         `json:"fullStrength"`
	MaxBytes     int         `json:"maxBytes"`
	Empty        view.Record `json:"empty"`
	Opening      *Reading    `json:"opening"`
}

type ruleSet struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
}

func (s *Server) session(context.Context, struct{}) (session, error) {
	sets, err := puzzleSets()
	answer := session{
		Run: s.run, Notations: notation.Names(), PuzzleSets: sets, FullStrength: play.FullStrength,
		MaxBytes: maxRequestBytes, Empty: positionRecord(game.Start(s.options.Rules)), Opening: s.options.Opening,
	}
	for _, rules := range game.AllRules() {
		answer.Rules = append(answer.Rules, ruleSet{rules.String(), summarise(rules)})
	}
	return answer, err
}

func summarise(rules game.Rules) string {
	summary := "A won board with room must still be played in."
	if rules.ShutsWonBoards() {
		summary = "A won board is shut."
	}
	if rules.TiesCountForBoth() {
		summary += " A tied board counts for both sides."
	}
	if rules == game.CodinGame {
		summary += " Without a big line, most boards wins."
	}
	return summary
}

// ping lets an idle page find out that its server has gone, or is back.
func ping(context.Context, struct{}) (struct{}, error) { return struct{}{}, nil }
