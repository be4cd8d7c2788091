package book

import (
	"sync"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/certificate"
	"github.com/uttt-analyze/uttt-analyze/positions/opening"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// A certificate is read only when a position might be in it.
var (
	fromStart = [...]func() *certificate.Strategy{
		game.Original:     lazily(startCertificate(game.Original)),
		game.OriginalBoth: lazily(startCertificate(game.OriginalBoth)),
	}
	cornerText, edgeText = opening.Exchanges()
	// offCentre is by the parity of the board: corners are even.
	offCentre = [...]func() *certificate.Strategy{lazily(cornerText), lazily(edgeText)}
)

func startCertificate(rules game.Rules) string {
	text, _ := opening.Certificate(rules)
	return text
}

func lazily(text string) func() *certificate.Strategy {
	return sync.OnceValue(func() *certificate.Strategy {
		loaded, err := certificate.LoadVerified(text)
		if err != nil {
			panic("the embedded certificate is broken: " + err.Error())
		}
		return loaded.Strategies[0]
	})
}

// strategyOf returns a strategy that holds the position, or nil.
func strategyOf(p *game.Position) *certificate.Strategy {
	holds := func(strategy *certificate.Strategy) bool {
		_, _, ok := strategy.Move(p)
		return ok
	}
	if followsCentre(p) && holds(fromStart[p.Rules()]()) {
		return fromStart[p.Rules()]()
	}
	// The other certificates start after two of O's moves at the earliest.
	const earliestPly = 4
	if p.Rules() != game.Original || p.Ply() < earliestPly {
		return nil
	}
	for board := range 9 {
		if strategy := offCentre[board%2]; board != centre && exchangesIn(p, board) && holds(strategy()) {
			return strategy()
		}
	}
	return nil
}

// Proof returns what the opening's certificates prove of a position, with a line
// to the end of the game.
func Proof(p game.Position) (solver.Proof, bool) {
	if strategy := strategyOf(&p); strategy != nil {
		return strategy.Proof(p)
	}
	return solver.Proof{}, false
}

// Move returns X's move in a position that a certificate wins. It is a certificate.Chooser.
func Move(p game.Position, _ bool) (game.Move, bool) {
	strategy := strategyOf(&p)
	if strategy == nil || p.ToMove() != game.X {
		return game.NoMove, false
	}
	m, _, ok := strategy.Move(&p)
	return m, ok
}
