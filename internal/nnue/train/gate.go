package train

import (
	"context"
	"path/filepath"

	"github.com/uttt-analyze/uttt-analyze/internal/match"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue/sparring"
)

// gate reports whether a candidate beats its teacher, and publishes it if it does.
func (r *Run) gate(ctx context.Context, l labelling, candidate models) (bool, error) {
	verdict, err := cached(filepath.Join(r.WorkDir, l.step+".verdict"), func() ([]bool, error) {
		score, err := r.spar(ctx, l, [...]models{candidate, l.teacher})
		if err != nil {
			return nil, err
		}
		if !leads(score) {
			r.Log.Printf("%s: not shown to be better: %v", l.step, score)
			return []bool{false}, nil
		}
		r.Log.Printf("%s: better: %v", l.step, score)
		return []bool{true}, nil
	})
	if err != nil || len(verdict) != 1 || !verdict[0] {
		return false, err
	}
	// A resumed run publishes again, since making the guides has put an earlier network back.
	return true, r.publishValue(candidate)
}

// leads asks for a lead of one standard error. A stricter gate would keep out most
// gains, which are small, and a network that passes by luck is hardly worse.
func leads(score match.Score) bool {
	elo, _ := score.Elo()
	margin, _ := score.EloError()
	return score.Share() > 0.5 && elo >= margin/2
}

func (r *Run) spar(ctx context.Context, l labelling, entrants [2]models) (match.Score, error) {
	var sides [2]sparring.Side
	for i, entrant := range entrants {
		network, err := entrant.network()
		if err != nil {
			return match.Score{}, err
		}
		defer network.Close()
		sides[i] = sparring.Side{Network: network, Nodes: l.MatchNodes}
	}
	return sparring.Match{Sides: sides, Mix: r.Family.ValueMix, Pairs: l.Pairs, Seed: r.random(l.step + " match").Uint64(), Threads: r.Threads}.Run(ctx)
}
