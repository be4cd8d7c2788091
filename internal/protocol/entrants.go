package protocol

import (
	"fmt"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/match"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// Pairing is the two programs of a match.
type Pairing struct {
	lines    []string
	programs [2]Program
}

// NewPairing checks two command lines. Protocols holds one name for both, or one
// for each. With none, a program speaks UGI unless its own --protocol says otherwise.
func NewPairing(lines, protocols []string) (p Pairing, err error) {
	p.lines = lines
	for i, line := range lines {
		p.programs[i].Protocol = UGI
		if len(protocols) > 0 {
			p.programs[i].Protocol = protocols[i%len(protocols)]
		} else if strings.Contains(strings.ReplaceAll(line, "=", " "), "--protocol "+CodinGame) {
			p.programs[i].Protocol = CodinGame
		}
		if p.programs[i].Command, err = ParseCommand(line); err != nil {
			return p, fmt.Errorf("command %d: %w", i+1, err)
		}
	}
	return p, nil
}

// HasCodinGame reports whether either program speaks CodinGame's protocol.
func (p Pairing) HasCodinGame() bool {
	return p.programs[0].Protocol == CodinGame || p.programs[1].Protocol == CodinGame
}

// Entrants returns the programs under names that differ. Warn may be told the same thing for every game.
func (p Pairing) Entrants(rules game.Rules, limits solver.Limits, warn func(string)) (entrants [2]match.Entrant) {
	for i, program := range p.programs {
		name := render.Safe(p.lines[i])
		if p.lines[0] == p.lines[1] {
			name = fmt.Sprintf("%s (%d)", name, i+1)
		}
		program.Rules, program.Limits = rules, limits
		if rules != UsualRules(UGI) {
			program.OnFixedRules = func() {
				warn(fmt.Sprintf("%s has no Rules option, and is trusted to play %s rules; see --rules", name, rules))
			}
		}
		entrants[i] = match.Entrant{Name: name, New: program.Start}
	}
	return entrants
}
