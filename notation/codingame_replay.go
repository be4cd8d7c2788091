package notation

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// replay is CodinGame's record of a match: the site's has frames, and the SDK's outputs.
type replay struct {
	Frames []struct {
		AgentID int    `json:"agentId"`
		Stdout  string `json:"stdout"`
	} `json:"frames"`
	Outputs map[string][]string `json:"outputs"`
	Agents  []struct {
		Index      int    `json:"index"`
		Name       string `json:"name"`
		Codingamer struct {
			Pseudo string `json:"pseudo"`
		} `json:"codingamer"`
	} `json:"agents"`
}

// answer is what a player printed in one turn.
type answer struct {
	player int
	fields []string
}

func (rp *replay) answers() []answer {
	var answers []answer
	add := func(player int, output string) {
		if fields := strings.Fields(output); len(fields) > 0 {
			answers = append(answers, answer{player, fields[:min(2, len(fields))]})
		}
	}
	for _, frame := range rp.Frames {
		add(frame.AgentID, frame.Stdout)
	}
	for frame := range max(len(rp.Outputs["0"]), len(rp.Outputs["1"])) {
		for player := range 2 {
			if outputs := rp.Outputs[strconv.Itoa(player)]; frame < len(outputs) {
				add(player, outputs[frame])
			}
		}
	}
	return answers
}

func (rp *replay) record(line int) record {
	r := record{line: line, named: CodinGame}
	answers := rp.answers()
	p := game.Start(game.CodinGame)
	for i, a := range answers {
		var words []token
		for _, field := range a.fields {
			words = append(words, newWord(field, line))
		}
		m, _, err := scanCodinGame(words, &p)
		if err == nil && p.Check(m) == nil {
			p.Play(m)
		} else if i == len(answers)-1 {
			// The referee records a move before it checks it.
			r.warnings = append(r.warnings, fmt.Sprintf("ply %d: the last move, %s, is not allowed and was left out", i+1, quote(strings.Join(a.fields, " "))))
			break
		}
		r.tokens = append(r.tokens, words...)
	}
	for _, agent := range rp.Agents {
		if name := cmp.Or(agent.Name, agent.Codingamer.Pseudo); name != "" && len(answers) > 0 {
			side := "O"
			if agent.Index == answers[0].player {
				side = "X"
			}
			r.tags = append(r.tags, Tag{side, name})
		}
	}
	return r
}
