package cluster

import (
	"cmp"
	"errors"
	"slices"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/annotate"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/variation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// These checks keep a faulty worker's result from the output and the store. They
// cannot catch a false claim that is well formed.

var (
	errMissing = errors.New("a part of it is missing")
	errValue   = errors.New("a value is impossible")
	errMoves   = errors.New("its moves are not those of the position")
)

func checkValue(v solver.Value) error {
	if !v.Valid() || v.Expected < 0 || v.Expected > 1 {
		return errValue
	}
	return nil
}

// checkLine also holds a line that ends the game against the result that it proves.
func checkLine(p game.Position, v solver.Value, line []game.Move) error {
	end, err := variation.Follow(p, line)
	if err != nil || end.Status() == game.Ongoing || !v.Result().Settled() {
		return cmp.Or(err, checkValue(v))
	}
	status := map[solver.Result]game.Status{solver.Win: game.WonBy(p.ToMove()), solver.Draw: game.Drawn, solver.Loss: game.WonBy(p.ToMove().Other())}
	if plies, exact := v.Plies(); end.Status() != status[v.Result()] || exact && plies != len(line) {
		return errors.New("a line ends the game against its own result")
	}
	return checkValue(v)
}

func checkMove(p game.Position, m solver.MoveValue) error {
	if len(m.Line) == 0 || m.Line[0] != m.Move {
		return errMoves
	}
	return checkLine(p, m.Value, m.Line)
}

// checkMoves wants each legal move once, and the position worth its best move.
func checkMoves(p game.Position, v solver.Value, values []solver.MoveValue) error {
	var moves []game.Move
	for _, m := range values {
		if err := checkMove(p, m); err != nil {
			return err
		}
		moves = append(moves, m.Move)
	}
	if slices.Sort(moves); !slices.Equal(moves, p.Moves()) {
		return errMoves
	}
	tooGood := func(m solver.MoveValue) bool { return m.Lower > v.Upper }
	goodEnough := func(m solver.MoveValue) bool { return m.Upper >= v.Lower }
	if slices.ContainsFunc(values, tooGood) || len(values) > 0 && !slices.ContainsFunc(values, goodEnough) {
		return errValue
	}
	return checkValue(v)
}

func checkAnalysis(a *solver.Analysis, p game.Position) error {
	if a == nil || len(a.Line) == 0 && p.Status() == game.Ongoing {
		return errMissing
	}
	if _, err := variation.Follow(p, a.Line); err != nil {
		return err
	}
	return checkMoves(p, a.Value, a.Moves)
}

func checkStep(p game.Position, step solver.Step) error {
	if !step.Valid() {
		return errValue
	}
	if p.Status() != game.Ongoing {
		if !step.Exact() {
			return errValue
		}
		return checkLine(p, solver.Value{Bounds: step.Bounds}, nil)
	}
	return p.Check(step.Move)
}

func checkAnswer(a *solver.Answer, p game.Position, q solver.Question) error {
	if a == nil || len(a.Trail) == 0 {
		return errMissing
	}
	along := p
	for _, step := range a.Trail {
		if along.Status() != game.Ongoing {
			return errMoves
		}
		if err := checkStep(along, step); err != nil {
			return err
		}
		along.Play(step.Move)
	}
	if q.AnsweredBy(a.Trail[0].Bounds, p.ToMove()) {
		return nil
	}
	moves := p.Moves()
	if len(a.Branches) != len(moves) {
		return errMoves
	}
	for i, branch := range a.Branches {
		if err := checkStep(p.After(moves[i]), branch.Step); err != nil {
			return err
		}
	}
	return nil
}

func checkReview(r *annotate.Review, positions []game.Position, moves []game.Move) error {
	if r == nil || len(r.Plies) != len(moves) {
		return errMissing
	}
	if min(r.ProvedFrom, r.Decided) < 0 || max(r.ProvedFrom, r.Decided) > len(moves) {
		return errValue
	}
	for i, ply := range r.Plies {
		p := positions[i]
		if ply.Side != p.ToMove() || ply.Played.Move != moves[i] || ply.Mark != annotate.NoMark && ply.Mark.Name() == "" {
			return errMoves
		}
		if err := cmp.Or(checkMoves(p, ply.Before.Value, ply.Before.Moves), checkMove(p, ply.Played), checkMove(p, ply.Best)); err != nil {
			return err
		}
	}
	return checkMoves(positions[len(moves)], r.Final.Value, r.Final.Moves)
}
