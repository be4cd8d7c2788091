package reason

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// The phrases of this file tell what the better move would have done.

// aim tells where a winning line leads, if it runs to the end of the game.
func (r *replay) aim() string {
	line := r.madeBy(r.mover)
	switch {
	case !r.finished():
		return ""
	case line == 0:
		return " and heads for " + r.count(r.mover)
	}
	return " and heads for " + r.madeLine(r.mover) + " through " + r.boards(r.untold(line)...)
}

func (r *replay) quickerWin() string {
	if r.endsAt(1) {
		return r.name(1) + " " + r.lastMove() + " at once"
	}
	plies, _ := r.value.PliesAtMost()
	length := render.Plural(plies, "ply", "plies")
	if !r.value.Exact() {
		length = "at most " + length
	}
	return r.name(1) + " is quicker: it wins in " + length + r.aim()
}

func (r *replay) advice(bad *replay) string {
	text := "by estimate " + r.name(1) + " is better"
	if merit := r.merit(bad); merit != "" {
		return text + ", " + merit
	}
	return text
}

// merit is the plainest thing that the better move does and the bad one does not.
func (r *replay) merit(bad *replay) string {
	board, opponent := r.line[0].Board(), name(r.opponent)
	fall, _ := r.fallAt(1)
	gained := r.untold(r.gains(r.mover) &^ bad.gains(r.mover))
	switch {
	case r.value.Lower == 0 && bad.value.Lower < 0:
		return "making sure of a draw"
	case bad.value.Result() == solver.Draw:
		return "keeping chances of a win"
	case r.winsBoardAt(1) && !bad.winsBoardAt(1):
		return "winning " + r.boards(fall)
	case r.blocks(1) && !bad.blocks(1):
		return "blocking " + opponent + "'s two in a row"
	case r.wastesNext(1) && !bad.wastesNext(1):
		return r.destination("sending") + ", which is already won"
	case r.after[1].Forced() != game.Free && !r.canWinWhereSent() && bad.canWinWhereSent():
		return r.destination("sending") + ", which " + opponent + " cannot win"
	case len(gained) > 0 && !r.value.Result().Settled():
		return "aiming to win " + r.boards(gained...)
	case r.makesPair(1) && !bad.makesPair(1):
		return "making two in a row in " + boardName(board)
	case board == centre && bad.line[0].Board() != centre:
		return "playing in the centre board"
	case r.after[1].Forced() == game.Free || r.after[1].Forced() == bad.after[1].Forced():
		return ""
	case r.canWinWhereSent() && r.foothold() == 0 && bad.foothold() > 0:
		return r.destination("sending") + ", where " + opponent + " has no mark"
	}
	return r.destination("sending")
}
