package reason

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
)

// The phrases of this file tell what the better move would have done.

// aim tells where a winning line leads, if it runs to the end of the game.
func (r *replay) aim() string {
	line := r.madeBy(r.mover)
	switch {
	case !r.finished():
		return ""
	case line == 0:
		return ", heading for " + r.count(r.mover)
	}
	return ", heading for " + r.madeLine(r.mover) + " through " + r.boards(r.untold(line)...)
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

// advice names the plainest thing that the better move does and the bad one does not.
func (r *replay) advice(bad *replay) string {
	const lead = "by estimate it is better to "
	move, board := r.name(1), r.line[0].Board()
	fall, _ := r.fallAt(1)
	gained := r.untold(r.gains(r.mover) &^ bad.gains(r.mover))
	switch {
	case r.endsAt(1):
		return lead + "end the game in a draw with " + move
	case r.value.Lower == 0 && bad.value.Lower < 0:
		return lead + "make sure of a draw with " + move
	case r.winsBoardAt(1) && !bad.winsBoardAt(1):
		return lead + "win " + r.boards(fall) + " with " + move
	case r.blocks(1) && !bad.blocks(1):
		return lead + "block " + boardName(board) + " with " + move
	case r.wastesNext(1) && !bad.wastesNext(1):
		return lead + r.destination("send", "give") + ", which is already won, with " + move
	case len(gained) > 0 && !r.value.Result().Settled():
		return lead + "play " + move + ", heading for " + r.boards(gained...)
	case r.makesPair(1) && !bad.makesPair(1):
		return lead + "make two in a row with " + move
	case board != bad.line[0].Board():
		return lead + "play in " + boardName(board) + " with " + move
	case r.after[1].Forced() == game.Free:
		return lead + "play " + move
	}
	return lead + r.destination("send", "give") + " with " + move
}
