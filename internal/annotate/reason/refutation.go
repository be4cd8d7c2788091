package reason

import (
	"github.com/uttt-analyze/uttt-analyze/game"
)

// The phrases of this file follow "It", and tell what comes of the move played.

// sending tells the move itself: "wins board 5 but sends X to board 3".
func (r *replay) sending() string {
	if r.endsAt(1) {
		return r.lastMove()
	}
	text := r.destination("sends")
	switch fall, ok := r.fallAt(1); {
	case !ok:
		return text
	case fall.Tied:
		return "ties " + r.boards(fall) + " and " + text
	default:
		return "wins " + r.boards(fall) + " but " + text
	}
}

// lastMove tells a move that ends the game.
func (r *replay) lastMove() string {
	text := ""
	if fall, ok := r.fallAt(1); ok && fall.Tied {
		text = "ties " + r.boards(fall) + " and "
	} else if ok {
		text = "wins " + r.boards(fall) + " and "
	}
	r.told.Line = r.line
	switch status := r.end().Status(); {
	case status == game.Drawn:
		return text + "ends the game in a draw"
	case status == game.WonBy(r.mover):
		return text + r.victory(r.mover)
	case r.madeBy(r.opponent) != 0:
		return text + "completes " + r.madeLine(r.opponent) + " for " + name(r.opponent)
	}
	return text + "ends the game with " + name(r.opponent) + " ahead by " + r.count(r.opponent)
}

func (r *replay) victory(winner game.Side) string {
	if r.madeBy(winner) != 0 {
		return "completes " + r.madeLine(winner)
	}
	return "wins by " + r.count(winner)
}

// opening tells the move, and the reply if that has a point that shows at once. Two
// in a row are a point only in the boards that matter. All of it is so whether or
// not the line is proved.
func (r *replay) opening(matter game.Mask) string {
	return r.sending() + r.reply(matter)
}

func (r *replay) reply(matter game.Mask) string {
	if len(r.line) < 2 {
		return ""
	}
	opponent, free := name(r.opponent), r.told.FreeMove
	if fall, _ := r.fallAt(2); r.winsBoardAt(2) {
		wins, board := " can win", r.boards(fall)
		if r.value.Result().Settled() {
			wins = " wins"
		}
		if free {
			return ", with which " + opponent + wins + " " + board
		}
		return ", which " + opponent + wins
	}
	point := r.pointOfReply(matter)
	switch {
	case point == "":
		return ""
	case free:
		return ", after which " + opponent + "'s " + r.name(2) + " " + point
	}
	return ", where " + opponent + "'s " + r.name(2) + " " + point
}

func (r *replay) pointOfReply(matter game.Mask) string {
	mover := name(r.mover)
	switch freeMove, board := concessions(&r.after[2]); {
	case freeMove && board:
		return "forces " + mover + " to give up a board or a free move"
	case freeMove:
		return "forces " + mover + " to give up a free move"
	case board:
		return "forces " + mover + " to give up a board"
	case r.wastesNext(2):
		return "makes " + mover + " waste a move in " + boardName(r.after[2].Forced())
	case !matter.Has(r.line[1].Board()):
	case r.blocks(2):
		return "blocks " + mover + "'s two in a row"
	case r.makesPair(2):
		return "makes two in a row"
	}
	return ""
}

func (r *replay) forcedLoss() string {
	boards := r.madeBy(r.opponent)
	if boards == 0 {
		boards = r.gains(r.opponent)
	}
	text, winner := r.opening(boards), name(r.opponent)
	switch {
	case r.endsAt(1):
		return text
	case !r.finished():
		return text + "; " + winner + " then has a forced win"
	case r.endsAt(2) && r.winsBoardAt(2):
		return text + "; that " + r.victory(r.opponent)
	}
	return text + "; with best play " + winner + " " + list(append(r.takings(boards), r.victory(r.opponent)))
}

// takings tells how the opponent comes by those of the boards that are yet to be named.
func (r *replay) takings(boards game.Mask) []string {
	var phrases []string
	if won := r.untold(boards & r.gains(r.opponent)); len(won) > 0 {
		takes := "takes "
		if r.winsBoardAt(2) {
			takes = "also takes "
		}
		phrases = append(phrases, takes+r.boards(won...))
	}
	switch tied := r.untold(boards & r.end().Tied()); {
	case len(tied) == 0:
	case r.end().Rules().TiesCountForBoth():
		phrases = append(phrases, "gains "+r.boards(tied...)+" by a tie")
	default:
		phrases = append(phrases, "gets a tie in "+r.boards(tied...))
	}
	return phrases
}

// forcedDraw tells how the opponent holds, and stops the big line that would have won.
func (r *replay) forcedDraw(missed game.Mask, joint string) string {
	text := r.opening(missed)
	if r.endsAt(1) {
		return text
	}
	stoppers := missed &^ r.end().Claimed(r.mover)
	return text + joint + " with best play " + name(r.opponent) + " " + list(append(r.takings(stoppers), "holds the draw"))
}
