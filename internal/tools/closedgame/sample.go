package main

import (
	"math/rand/v2"
	"slices"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/book"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/effort"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/estimate"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/exact"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
	"github.com/uttt-analyze/uttt-analyze/tt"
)

// claim is one proof: that a side wins if it is the attacker, and otherwise that it does not lose.
type claim struct{ side, attacker game.Side }

// claimsOf returns the proofs that a result takes.
func claimsOf(result game.Status) []claim {
	for side := range game.O + 1 {
		if result == game.WonBy(side) {
			return []claim{{side, side}}
		}
	}
	return []claim{{game.X, game.O}, {game.O, game.X}}
}

// sampler estimates the nodes of a proof as Knuth estimates a tree: it follows random paths, each
// of which stands for those left out. The paths go down together, and are thinned after every ply
// in proportion to the guide's guess. That adds no bias, and takes away most of the spread.
type sampler struct {
	table    *tt.Table
	meter    effort.Meter
	prover   *exact.Prover
	searcher *estimate.Searcher
	random   *rand.Rand
}

// path is the end of one, and the number of paths that it stands for.
type path struct {
	position     game.Position
	weight, size float64
}

func newSampler(seed uint64) (*sampler, error) {
	table, err := tt.New(512 << 10)
	s := &sampler{table: table, random: rand.New(rand.NewPCG(seed, 0))}
	s.prover, s.searcher = exact.New(table, &s.meter), estimate.New(table, estimate.SmallMemo(), &s.meter)
	return s, err
}

// nodes follows about so many paths through the proof of a claim.
func (s *sampler) nodes(p game.Position, c claim, width int) (total float64) {
	s.prover.Guide, s.searcher.Network = nnue.Guide(p.Rules()), nnue.Value(p.Rules())
	for paths := []path{{p, 1, 1}}; len(paths) > 0; {
		var next []path
		for _, at := range paths {
			s.table.Clear()
			switch nodes, ends := s.finish(&at.position, c); {
			case ends:
				total += at.weight * nodes
			case at.position.ToMove() == c.side:
				next = append(next, path{at.position.After(s.choose(&at.position, c)), at.weight, at.size})
			default:
				next = s.appendReplies(next, at, c)
			}
		}
		paths = thin(next, width, s.random)
	}
	return total
}

// finish really proves a position that looks small. A path on which the side has gone wrong
// ends in the opposite proof, and that counts as well: a search would have had to find it.
func (s *sampler) finish(p *game.Position, c claim) (nodes float64, ok bool) {
	const small, mostNodes = 1_500, 20_000
	q := proved.Wins(c.attacker)
	if exact.Plain(p, q) {
		return 0, true
	}
	if s.prover.Forecast(p, c.attacker).Nodes > small {
		return 0, false
	}
	s.meter.Start(effort.UpTo(mostNodes))
	known := s.prover.Answer(p, q)
	return float64(s.meter.Nodes()), q.AnsweredBy(known.Bounds, p.ToMove())
}

// choose returns the move that a proof would go on with. The guide has not learnt the first plies.
func (s *sampler) choose(p *game.Position, c claim) game.Move {
	const guidedFrom, openingNodes, proofNodes = 16, 5_000, 400
	if p.Ply() < guidedFrom {
		s.meter.Start(effort.UpTo(openingNodes))
		return s.searcher.Deepen(p, game.MaxPlies, func(estimate.Result) bool { return true }).Line[0]
	}
	s.meter.Start(effort.UpTo(proofNodes))
	s.prover.Prove(p, c.attacker)
	moves := p.Moves()
	ratings := s.prover.Rate(p, c.attacker, proved.AnyLength, moves)
	best := 0
	for i, rating := range ratings {
		if rating.Works < ratings[best].Works {
			best = i
		}
	}
	return moves[best]
}

func (s *sampler) appendReplies(paths []path, at path, c claim) []path {
	var moves []game.Move
	for _, mirrors := range book.DistinctMoves(at.position) {
		moves = append(moves, mirrors[0])
	}
	for i, rating := range s.prover.Rate(&at.position, c.attacker, proved.AnyLength, moves) {
		if next := at.position.After(moves[i]); !exact.Plain(&next, proved.Wins(c.attacker)) {
			paths = append(paths, path{next, at.weight, min(max(float64(rating.Fails), 1), 1e20)})
		}
	}
	return paths
}

// thin keeps about so many paths, and makes each stand for more, so that every expected weight stays.
func thin(paths []path, width int, random *rand.Rand) (kept []path) {
	if len(paths) <= width {
		return slices.Clone(paths)
	}
	var sum float64
	for _, at := range paths {
		sum += at.weight * at.size
	}
	credit := random.Float64()
	for _, at := range paths {
		chance := min(float64(width)*at.weight*at.size/sum, 1)
		if credit += chance; credit >= 1 {
			credit--
			at.weight /= chance
			kept = append(kept, at)
		}
	}
	return kept
}
