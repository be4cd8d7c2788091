package puzzle

import (
	"context"
	"errors"
	"flag"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/batch"
	"github.com/uttt-analyze/uttt-analyze/internal/input"
	"github.com/uttt-analyze/uttt-analyze/internal/input/table"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/reference"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/solvertest"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

var sampleEvery = flag.Int("sample-every", 10, "check every nth of the shipped puzzles")

func testFinder(threads int) Finder {
	return Finder{Criteria: Criteria{MinPlies: 3, MaxPlies: 7, Nodes: 2000}, Threads: threads, HashBytes: 1 << 20}
}

// oracle states the definition of a puzzle with nothing but exact values of moves.
type oracle func(game.Position) map[game.Move]int

func byMinimax() oracle {
	minimax := reference.Minimax{}
	return func(p game.Position) map[game.Move]int {
		values := map[game.Move]int{}
		for _, m := range p.Moves() {
			values[m] = minimax.MoveValue(p, m)
		}
		return values
	}
}

// atLeast returns the moves that are worth the value or more.
func (o oracle) atLeast(p game.Position, least int) (moves []game.Move) {
	for m, value := range o(p) {
		if value >= least {
			moves = append(moves, m)
		}
	}
	return moves
}

// solutions returns every best line along which the winner has no choice.
func (o oracle) solutions(p game.Position, winner game.Side) (lines [][]game.Move) {
	if p.Status() != game.Ongoing {
		return [][]game.Move{nil}
	}
	best := -reference.Top
	for _, value := range o(p) {
		best = max(best, value)
	}
	moves := o.atLeast(p, best)
	if p.ToMove() == winner && len(moves) > 1 {
		return nil
	}
	for _, m := range moves {
		for _, rest := range o.solutions(p.After(m), winner) {
			lines = append(lines, append([]game.Move{m}, rest...))
		}
	}
	return lines
}

func (o oracle) puzzleLines(p game.Position) [][]game.Move {
	if len(p.Moves()) < 2 || len(o.atLeast(p, 1)) != 1 {
		return nil
	}
	return o.solutions(p, p.ToMove())
}

func containsLine(lines [][]game.Move, line []game.Move) bool {
	return slices.ContainsFunc(lines, func(other []game.Move) bool { return slices.Equal(line, other) })
}

func TestFindsExactlyThePuzzlesOfMinimax(t *testing.T) {
	random, truth := rand.New(rand.NewPCG(3, 4)), byMinimax()
	var positions []game.Position
	for i := range 1000 {
		positions = append(positions, reference.Endgame(random, game.AllRules()[i%5], 4+i%6))
	}
	for _, criteria := range []Criteria{{MinPlies: 1, MaxPlies: 81}, {MinPlies: 3, MaxPlies: 5}, {MinPlies: 1, MaxPlies: 81, Nodes: 1}} {
		found := Finder{Criteria: criteria, HashBytes: 1 << 20}.scan(t.Context(), positions, len(positions))
		solutions := map[game.Position][]game.Move{}
		for _, puzzle := range found.Puzzles {
			solutions[puzzle.Position] = puzzle.Line
		}
		if limited := criteria.Nodes > 0; found.Err != nil || len(solutions) < 10 || limited != (found.InDoubt > 0) {
			t.Fatalf("%+v: %v, %d puzzles, %d in doubt", criteria, found.Err, len(solutions), found.InDoubt)
		}
		for _, p := range positions {
			lines := truth.puzzleLines(p)
			wanted := len(lines) > 0 && criteria.MinPlies <= len(lines[0]) && len(lines[0]) <= criteria.MaxPlies
			if line, given := solutions[p]; given && (!wanted || !containsLine(lines, line)) || !given && wanted && criteria.Nodes == 0 {
				t.Fatalf("%+v: %s: got %v, want one of %v", criteria, notation.FormatPosition(p), line, lines)
			}
		}
	}
}

func generate(ctx context.Context, f Finder, order Order) (lines []string, err error) {
	err = f.Generate(ctx, order, func(p Puzzle) error {
		lines = append(lines, notation.FormatPosition(p.Position)+notation.Native.FormatMoves(p.Position, p.Line))
		return nil
	})
	return lines, err
}

func TestGenerateDependsOnTheSeedAlone(t *testing.T) {
	order := Order{Rules: game.Standard, Count: 5, Seed: 7}
	one, err := generate(t.Context(), testFinder(1), order)
	many, _ := generate(t.Context(), testFinder(4), order)
	order.Seed++
	other, _ := generate(t.Context(), testFinder(1), order)
	if err != nil || len(one) != 5 || !slices.Equal(one, many) || slices.Equal(one, other) {
		t.Errorf("%v\none thread %q\nfour threads %q\nanother seed %q", err, one, many, other)
	}
}

func TestGenerateStopsWithItsContext(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	lines, err := generate(ctx, testFinder(2), Order{Count: 1000, Graded: true, Progress: func(made int) {
		if made == 2 {
			stop()
		}
	}})
	if !errors.Is(err, context.Canceled) || len(lines) != 2 {
		t.Errorf("%v, with %d puzzles", err, len(lines))
	}
}

func TestShippedSets(t *testing.T) {
	for _, rules := range []game.Rules{game.Original, game.Standard} {
		file, err := os.Open("../../positions/puzzles/" + rules.String() + ".tsv")
		if err != nil {
			t.Fatal(err)
		}
		rows := slices.Collect(batch.Rows(new(input.Reader).Text(t.Context(), file.Name(), file)))
		_ = file.Close()
		if len(rows) != 100 {
			t.Fatalf("%s has %d rows", file.Name(), len(rows))
		}
		seen := Distinct{}
		for i, row := range rows {
			pv, _ := table.Get(row.Columns, "pv")
			grade, _ := table.Get(row.Columns, "difficulty")
			line, _, err := notation.ParseMoves(row.Position, pv, notation.Native)
			if err != nil || row.Position.Rules() != rules || !seen.Add(row.Position) || difficultyOf(row.Position, line) != Difficulty(i/25) || grade != Difficulty(i/25).String() {
				t.Fatalf("%s:%d: %v, %+v", row.File, row.Line, err, row)
			}
			if i%*sampleEvery == 0 {
				recheck(t, row.Position, line)
			}
		}
	}
}

// recheck asks the solver other questions than the finder does.
func recheck(t *testing.T, p game.Position, line []game.Move) {
	t.Helper()
	s := solvertest.New(t, solver.Options{Threads: 1, HashBytes: 32 << 20})
	name, winner := notation.FormatPosition(p), p.ToMove()
	for _, m := range s.Solve(t.Context(), p, solver.Request{Goal: solver.GoalMoveResults}).Moves {
		if !m.Result().Settled() || (m.Result() == solver.Win) != (m.Move == line[0]) {
			t.Errorf("%s: %v is a %v", name, m.Move, m.Result())
		}
	}
	for ply, played := range line {
		left := len(line) - ply
		if p.ToMove() == winner {
			for _, m := range s.Solve(t.Context(), p, solver.Request{Goal: solver.GoalMoves, Limits: solver.Limits{Depth: left}}).Moves {
				if fastest := solver.WinIn(left); m.Move == played && (m.Lower != fastest || !m.Exact()) || m.Move != played && m.Upper >= fastest {
					t.Errorf("%s: at ply %d, %v has bounds %v", name, ply+1, m.Move, m.Bounds)
				}
			}
		}
		p.Play(played)
	}
	if p.Status() != game.WonBy(winner) {
		t.Errorf("%s: the solution does not win", name)
	}
}
