package certificate

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/certificate/verify"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

const (
	// maxLoadBytes is far more than verify.MaxLines lines take unless they are padded.
	maxLoadBytes = 1 << 30
	// costlyLines is the size from which a part of a proof is worth a place in a store.
	costlyLines = 200
)

// Loaded is what a certificate holds, ready to be looked up.
type Loaded struct {
	Position   game.Position
	Strategies []*Strategy
	costly     []costlyPosition
}

type costlyPosition struct {
	position game.Position
	strategy *Strategy
	lines    int
}

// Load reads a certificate, and refuses it unless it verifies.
func Load(r io.Reader) (*Loaded, error) { return LoadVisiting(r, func(game.Position) {}) }

// LoadVisiting is Load, and visits each position that has a line or an entry.
func LoadVisiting(r io.Reader, visit func(game.Position)) (*Loaded, error) {
	var text bytes.Buffer
	limited := &io.LimitedReader{R: r, N: maxLoadBytes}
	_, err := verify.Check(io.TeeReader(limited, &text))
	if limited.N == 0 {
		return nil, errors.New("the certificate is over 1 GiB, which is too large to load")
	}
	if err != nil {
		return nil, err
	}
	return replayText(text.String(), visit)
}

// LoadVerified reads a certificate that is already known to verify. It checks nothing.
func LoadVerified(text string) (*Loaded, error) { return replayText(text, func(game.Position) {}) }

func replayText(text string, visit func(game.Position)) (*Loaded, error) {
	r := replay{text: text, visit: visit}
	r.next()
	position, err := notation.ParsePosition(strings.TrimPrefix(r.next(), "position "))
	if err != nil {
		return nil, fmt.Errorf("line 2: %w", err)
	}
	mustWin := r.next() != "result draw"
	r.Position = position
	for heading := r.next(); heading != "end"; heading = r.next() {
		side := game.X
		if heading == "strategy o" {
			side = game.O
		}
		r.Strategy = newStrategy(side, mustWin, game.Symmetries)
		r.Strategies = append(r.Strategies, r.Strategy)
		if _, ok := r.settled(&position); !ok {
			r.line(&position)
		}
	}
	return &r.Loaded, nil
}

// Guide returns the winner's moves and side, unless the certificate proves a draw.
func (l *Loaded) Guide() (Chooser, game.Side, bool) {
	s := l.Strategies[0]
	return func(p game.Position, _ bool) (game.Move, bool) {
		m, _, ok := s.answer(&p)
		return m, ok
	}, s.side, s.mustWin
}

// Bounds returns what the certificate proves of any position.
func (l *Loaded) Bounds(p game.Position) solver.Bounds {
	bounds := solver.Unbounded()
	for _, s := range l.Strategies {
		if _, plies, ok := s.Move(&p); ok {
			bounds = bounds.Merge(s.bounds(p.ToMove(), plies))
		}
	}
	return bounds
}

// Proofs yields what is proved of the certificate's position, and of those
// further on that would be costly to prove again. A draw comes as two bounds.
func (l *Loaded) Proofs(yield func(game.Position, solver.Proof) bool) {
	for _, costly := range l.costly {
		proof, ok := costly.strategy.Proof(costly.position)
		proof.Nodes = uint64(costly.lines)
		if ok && !yield(costly.position, proof) {
			return
		}
	}
	for _, s := range l.Strategies {
		if proof, ok := s.Proof(l.Position); ok && !yield(l.Position, proof) {
			return
		}
	}
}

type replay struct {
	Loaded
	*Strategy
	text  string
	lines int
	visit func(game.Position)
}

func (r *replay) next() (line string) {
	line, r.text, _ = strings.Cut(r.text, "\n")
	r.lines++
	return strings.TrimSpace(line)
}

func (r *replay) line(p *game.Position) int {
	entries := r.next()
	if p.ToMove() == r.side {
		return r.entry(p, &entries)
	}
	r.visit(*p)
	var longest resistance
	var buffer [game.MaxPlies]game.Move
	for _, reply := range p.AppendMoves(buffer[:0]) {
		next := p.After(reply)
		longest.consider(reply, r.entry(&next, &entries))
	}
	r.known[p.Key()] = longest
	return int(longest.plies)
}

func (r *replay) entry(p *game.Position, entries *string) int {
	r.visit(*p)
	text := *entries
	if text[0] == settledEntry {
		*entries = text[1:]
		plies, _ := r.settled(p)
		return plies
	}
	board := p.Forced()
	if board == game.Free {
		board, text = int(text[0]-firstBoard), text[1:]
	}
	*entries = text[1:]
	if text[0] >= firstOldCell {
		next := p.After(game.NewMove(board, int(text[0]-firstOldCell)))
		found, _ := r.defence(&next)
		return int(found.plies) + 1
	}
	next := p.After(game.NewMove(board, int(text[0]-firstNewCell)))
	before := r.lines
	plies := r.line(&next) + 1
	if size := r.lines - before; size >= costlyLines {
		r.costly = append(r.costly, costlyPosition{*p, r.Strategy, size}, costlyPosition{next, r.Strategy, size})
	}
	return plies
}
