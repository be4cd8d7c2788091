package match

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// Fault is the way in which a player forfeited a game.
type Fault uint8

// Crash covers every failure that is neither lateness nor a bad move.
const (
	Crash Fault = iota
	OutOfTime
	IllegalMove
)

func (f Fault) String() string { return [...]string{"crash", "time forfeit", "illegal move"}[f] }

// Forfeit says who lost a game that was not played out, and why.
type Forfeit struct {
	Side  game.Side
	Fault Fault
	Cause error
}

// Game is a game that has ended.
type Game struct {
	Line
	// OpeningPlies is the number of moves that came from the opening.
	OpeningPlies int
	// Result is never game.Ongoing.
	Result game.Status
	// Forfeit is nil if the game was played out.
	Forfeit *Forfeit
	// LeftOpening and Times are by side.
	LeftOpening [2]bool
	Times       [2]Times
}

// Times sums up a player's thinking. It leaves out moves of the opening and
// each game's first turn, which may include starting up.
type Times struct {
	Moves          int
	Total, Longest time.Duration
}

func (t Times) mean() time.Duration { return t.Total / time.Duration(max(t.Moves, 1)) }

func (t *Times) add(other Times) {
	*t = Times{t.Moves + other.Moves, t.Total + other.Total, max(t.Longest, other.Longest)}
}

// referee runs one game.
type referee struct {
	Game
	allowance Allowance
	players   [2]Player
	hadTurn   [2]bool
	clocks    Clocks
	position  game.Position
	// opening holds the moves of the opening that are still to be made.
	opening []game.Move
}

// playGame plays one game between the entrants, given by side. What it returns
// means nothing if ctx has ended.
func playGame(ctx context.Context, entrants [2]Entrant, opening Line, allowance Allowance) Game {
	r := referee{allowance: allowance, position: opening.Start, opening: opening.Moves}
	r.Start = opening.Start
	r.clocks = Clocks{[2]time.Duration{allowance.Clocks.Base, allowance.Clocks.Base}, allowance.Clocks.Increment}
	defer r.closePlayers()
	for side := game.X; side <= game.O && r.Forfeit == nil; side++ {
		r.seat(ctx, side, entrants[side])
	}
	for r.Forfeit == nil && r.position.Status() == game.Ongoing && ctx.Err() == nil {
		r.playTurn(ctx)
	}
	if r.Forfeit == nil {
		r.Result = r.position.Status()
	}
	return r.Game
}

func (r *referee) seat(ctx context.Context, side game.Side, entrant Entrant) {
	_, err := timed(ctx, r.allowance.FirstTurn, func(ctx context.Context) error {
		player, err := entrant.New(ctx)
		if err == nil {
			r.players[side] = player
		}
		return err
	})
	if err != nil {
		r.forfeit(side, fmt.Errorf("on starting: %w", err))
	}
}

func (r *referee) closePlayers() {
	for _, player := range r.players {
		if closer, ok := player.(io.Closer); ok {
			_ = closer.Close() // The result stands however the player goes.
		}
	}
}

func (r *referee) playTurn(ctx context.Context) {
	side := r.position.ToMove()
	move, err := r.nextMove(ctx, side)
	if err == nil {
		if reason := r.position.Check(move); reason != nil {
			err = fmt.Errorf("%w %s: %w", ErrIllegal, move, reason)
		}
	}
	if err != nil {
		r.forfeit(side, err)
		return
	}
	if len(r.opening) > 0 && move == r.opening[0] {
		r.opening = r.opening[1:]
		r.OpeningPlies++
	} else if len(r.opening) > 0 {
		r.opening = nil
		r.LeftOpening[side] = true
	}
	r.position.Play(move)
	r.Moves = append(r.Moves, move)
}

func (r *referee) nextMove(ctx context.Context, side game.Side) (game.Move, error) {
	follower, follows := r.players[side].(Follower)
	inOpening := len(r.opening) > 0
	if inOpening && !follows {
		return r.opening[0], nil
	}
	// A Follower has had no chance to say that it is ready, so its first turn includes starting up.
	onClock := r.allowance.Clocks.Base > 0 && !inOpening && (r.hadTurn[side] || !follows)
	limit := r.allowance.FirstTurn
	if onClock {
		limit = r.clocks.Left[side] + r.allowance.Grace
	} else if r.hadTurn[side] {
		limit = r.allowance.Move
	}
	if reader, reads := r.players[side].(ClockReader); reads && onClock {
		reader.ReadClocks(r.clocks)
	}
	var move game.Move
	soFar := Line{r.Start, slices.Clone(r.Moves)}
	took, err := timed(ctx, limit, func(ctx context.Context) (err error) {
		if inOpening {
			move, err = follower.Follow(ctx, soFar, r.opening[0])
		} else {
			move, err = r.players[side].Move(ctx, soFar)
		}
		return err
	})
	if r.hadTurn[side] && !inOpening {
		r.Times[side].add(Times{1, took, took})
	}
	if onClock {
		r.clocks.Left[side] += r.clocks.Increment - took
	}
	r.hadTurn[side] = true
	return move, err
}

var errLate = errors.New("no answer")

// timed runs a call to a player, and fails with errLate if it outlasts a limit that is not zero.
func timed(ctx context.Context, limit time.Duration, call func(context.Context) error) (time.Duration, error) {
	began := time.Now()
	if limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, limit)
		defer cancel()
	}
	err := call(ctx)
	took := time.Since(began)
	if limit > 0 && took >= limit {
		err = fmt.Errorf("%w within %s", errLate, limit.Round(time.Millisecond))
	}
	return took, err
}

func (r *referee) forfeit(side game.Side, cause error) {
	fault := Crash
	switch {
	case errors.Is(cause, errLate):
		fault = OutOfTime
	case errors.Is(cause, ErrIllegal):
		fault = IllegalMove
	}
	r.Forfeit = &Forfeit{side, fault, cause}
	r.Result = game.WonBy(side.Other())
}
