package protocol

import (
	"context"
	"fmt"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/match"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// Program describes another program that plays in a match.
type Program struct {
	Command  []string
	Protocol string
	// Rules and Limits are passed on under UGI. CodinGame's protocol has no way to.
	Rules  game.Rules
	Limits solver.Limits
	// OnFixedRules, if not nil, is called when a UGI program has no option for the rules.
	OnFixedRules func()
}

// Start runs the program for one game. The player must be closed.
func (p Program) Start(ctx context.Context) (match.Player, error) {
	running, err := startProcess(p.Command)
	if err != nil {
		return nil, err
	}
	if p.Protocol == CodinGame {
		return codinGamePlayer{running}, nil
	}
	player := &ugiPlayer{process: running, goCommand: goCommand(p.Limits)}
	if err := p.greet(ctx, running); err != nil {
		running.end("")
		return nil, err
	}
	return player, nil
}

func (p Program) greet(ctx context.Context, running *process) error {
	var setRules string
	_, err := running.ask(ctx, "ugi", func(line string) bool {
		if strings.HasPrefix(line, "option name "+rulesOption+" ") {
			setRules = fmt.Sprintf("setoption name %s value %s\n", rulesOption, p.Rules)
		}
		return startsWith("ugiok")(line)
	})
	if err != nil {
		return err
	}
	if setRules == "" && p.OnFixedRules != nil {
		p.OnFixedRules()
	}
	_, err = running.ask(ctx, setRules+"uginewgame\nisready", startsWith("readyok"))
	return err
}

func startsWith(word string) func(line string) bool {
	return func(line string) bool {
		first, _ := firstWord(line)
		return first == word
	}
}

func goCommand(limits solver.Limits) string {
	command := "go"
	if limits.Time > 0 {
		command += fmt.Sprintf(" movetime %d", max(limits.Time.Milliseconds(), 1))
	}
	if limits.Nodes > 0 {
		command += fmt.Sprintf(" nodes %d", limits.Nodes)
	}
	if limits.Depth > 0 {
		command += fmt.Sprintf(" depth %d", limits.Depth)
	}
	return command
}

type ugiPlayer struct {
	*process
	goCommand string
	// clocks is the end of the next "go", in a game with clocks.
	clocks string
}

// ReadClocks never tells of 0 ms, which engines take for no clock at all.
func (u *ugiPlayer) ReadClocks(c match.Clocks) {
	u.clocks = fmt.Sprintf(" p1time %d p2time %d p1inc %d p2inc %[3]d",
		max(c.Left[game.X].Milliseconds(), 1), max(c.Left[game.O].Milliseconds(), 1), c.Increment.Milliseconds())
}

func (u *ugiPlayer) Move(ctx context.Context, soFar match.Line) (game.Move, error) {
	line, err := u.ask(ctx, positionCommand(soFar)+"\n"+u.goCommand+u.clocks, startsWith("bestmove"))
	if err != nil {
		return game.NoMove, err
	}
	_, words := firstWord(line)
	return illegalIfRefused(parseMove(soFar.Position(), strings.Join(words[:min(len(words), 1)], ""), notation.Grid))
}

func (u *ugiPlayer) Close() error {
	u.end("quit\n")
	return nil
}

func positionCommand(line match.Line) string {
	command := "position startpos"
	if line.Start != game.Start(line.Start.Rules()) {
		fen, err := notation.Motors.FormatPosition(line.Start)
		if err != nil { // Only an engine that reads the native notation can play this one.
			fen = notation.FormatPosition(line.Start)
		}
		command = "position fen " + fen
	}
	if len(line.Moves) > 0 {
		command += " moves " + notation.Grid.FormatMoves(line.Start, line.Moves)
	}
	return command
}

// codinGamePlayer can only play games that begin on the empty board.
type codinGamePlayer struct{ *process }

func (c codinGamePlayer) Move(ctx context.Context, soFar match.Line) (game.Move, error) {
	p := soFar.Position()
	return c.offer(ctx, soFar, p.Moves())
}

// Follow offers the wanted move as the only legal one.
func (c codinGamePlayer) Follow(ctx context.Context, soFar match.Line, wanted game.Move) (game.Move, error) {
	return c.offer(ctx, soFar, []game.Move{wanted})
}

func (c codinGamePlayer) offer(ctx context.Context, soFar match.Line, moves []game.Move) (game.Move, error) {
	p, lastMove := soFar.Start, noLastMove
	for _, move := range soFar.Moves {
		lastMove = notation.CodinGame.FormatMove(p, move)
		p.Play(move)
	}
	turn := fmt.Appendf(nil, "%s\n%d", lastMove, len(moves))
	for _, move := range moves {
		turn = fmt.Appendf(turn, "\n%s", notation.CodinGame.FormatMove(p, move))
	}
	line, err := c.ask(ctx, string(turn), func(line string) bool { return strings.TrimSpace(line) != "" })
	if err != nil {
		return game.NoMove, err
	}
	return illegalIfRefused(parseRowColumn(p, line))
}

func (c codinGamePlayer) Close() error {
	c.end("")
	return nil
}

func illegalIfRefused(move game.Move, err error) (game.Move, error) {
	if err != nil {
		err = fmt.Errorf("%w %w", match.ErrIllegal, err)
	}
	return move, err
}
