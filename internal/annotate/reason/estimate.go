package reason

import (
	"fmt"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// likelyHarm tells what is wrong with a move whose line is an estimate. A board that
// the opponent wins after the better move as well is no reason.
func (r *replay) likelyHarm(better *replay) string {
	lost := r.gains(r.opponent)
	if !better.value.Result().Settled() {
		lost &^= better.gains(r.opponent)
	}
	passesUpBoard := better.winsBoardAt(1) && !r.winsBoardAt(1) && !r.winsBoardAt(2)
	if lost != 0 && !passesUpBoard {
		return r.opening(lost) + r.sequel(r.likelyLosses(lost), better)
	}
	text := r.sending()
	point := r.reply(game.Full)
	if point == "" {
		point = r.stake(better)
	}
	return text + point + r.sequel(nil, better)
}

// sequel tells what the opponent goes on to do, or else what the better move does.
func (r *replay) sequel(phrases []string, better *replay) string {
	if len(phrases) == 0 {
		return "; " + better.advice(r)
	}
	return "; in the estimated line " + name(r.opponent) + " " + list(phrases)
}

func (r *replay) likelyLosses(lost game.Mask) []string {
	var phrases []string
	if falls := r.untold(lost); len(falls) > 0 && !r.told.FreeMove && r.after[falls[0].Ply-1].Forced() == game.Free {
		phrases = append(phrases, "gets a free move")
	}
	if phrases = append(phrases, r.takings(lost)...); len(phrases) > 0 && !strings.HasPrefix(phrases[0], "also") {
		phrases[0] = "later " + phrases[0]
	}
	if r.end().Status() == game.WonBy(r.opponent) {
		return append(phrases, r.victory(r.opponent))
	}
	if threats := r.newThreats(r.opponent); len(threats) > 0 && !r.finished() {
		return append(phrases, "then threatens "+r.bigLines(threats...))
	}
	return phrases
}

// stake tells why the board that the move sends to is of use to the opponent.
func (r *replay) stake(better *replay) string {
	p, opponent := &r.after[1], name(r.opponent)
	board := p.Forced()
	if !r.canWinWhereSent() {
		return ""
	}
	var wanted game.Mask
	for _, line := range game.Lines() {
		if line.Has(board) && line&^p.Hopes(r.opponent) == 0 && (line&p.Claimed(r.opponent)).Count() > (wanted&p.Claimed(r.opponent)).Count() {
			wanted = line
		}
	}
	switch marks := r.foothold(); {
	case wanted != 0:
		return ", which " + opponent + " wants for " + r.bigLines(BigLine{Side: r.opponent, Boards: wanted})
	case board == centre:
		return ", the centre"
	case marks > better.foothold() && marks == 1:
		return ", where " + opponent + " already has a mark"
	case marks > better.foothold():
		return fmt.Sprintf(", where %s already has %d marks", opponent, marks)
	}
	return ""
}
