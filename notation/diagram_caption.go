package notation

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// fact is something that a caption says of a diagram.
type fact uint8

const (
	sideFact      fact = iota // x or o
	playerFact                // OpenSpiel's 0 or 1, which in a finished game is the last mover
	boardFrom0                // the forced board
	boardFrom1                // the same, as this program counts
	boardFromSome             // the same, counted from 0 or from 1
	rulesFact
	facts
)

// captions finds each fact in a line in lower case.
var captions = [facts]*regexp.Regexp{
	sideFact:      regexp.MustCompile(`\b([xo])(?:'s turn| to (?:move|play)\b)|\b(?:to[ _]?move|turn|player|side|next) ?[:=] ?([xo])\b`),
	playerFact:    regexp.MustCompile(`current player: ?([^\sxo]\S*)`),
	boardFrom0:    regexp.MustCompile(`forced board: ?(\S+)|^to move: ?\S+ next board: ?(\S+)`),
	boardFrom1:    regexp.MustCompile(`\b[xo] to (?:move|play) in (?:board (\d)\b|(any) )|^(?:[xo] has won|the game is drawn)(),`),
	boardFromSome: regexp.MustCompile(`\b(?:next|active|forced|target|current)[ _]?board ?[:=] ?(\d\b|-1|any|none)`),
	rulesFact:     regexp.MustCompile(`\b((?:original|standard)(?:-both)?|codingame) rules\b|^rules ?[:=] ?(\S+)`),
}

var (
	zeroHeader = regexp.MustCompile(`^to move: ?\S+ next board:`)
	// edgeLabel is in the top edge of each board that this program draws.
	edgeLabel = regexp.MustCompile(`([1-9]) (?:([xo]) won)?`)
)

// caption holds the facts that were stated.
type caption map[fact]string

func captionOf(text string) caption {
	const longest = 120
	if text = strings.ToLower(text); len(text) > longest || !strings.ContainsAny(text, "nprstv") {
		return nil // Each caption has such a letter, and few moves do.
	}
	found := caption{}
	for f, pattern := range captions {
		if match := pattern.FindStringSubmatch(text); match != nil {
			found[fact(f)] = strings.Join(match[1:], "")
		}
	}
	return found
}

// topic is the same for facts that answer one question.
func (f fact) topic() fact {
	return [facts]fact{sideFact, sideFact, boardFrom0, boardFrom0, boardFrom0, rulesFact}[f]
}

func (d *drawing) addCaption(text string) bool {
	found := captionOf(text)
	if d.said == nil {
		d.said = caption{}
	}
	for f, value := range found {
		d.said[f] = value
	}
	d.byZero = d.byZero || zeroHeader.MatchString(strings.ToLower(text))
	return len(found) > 0
}

// lacks reports whether a line below the rows is a caption of this diagram. One
// that says again what is known belongs to the next.
func (d *drawing) lacks(l line) bool {
	text := strings.Join(l.fields, " ")
	found := captionOf(text)
	for f := range found {
		for known := range d.said {
			if f.topic() == known.topic() {
				return false
			}
		}
	}
	return len(found) > 0 && !zeroHeader.MatchString(strings.ToLower(text))
}

// takeFrame reads a line that is no row, and reports whether a diagram may have it.
// Captions stand only outside the rows.
func (d *drawing) takeFrame(l line, outside bool) bool {
	text := strings.Join(l.fields, " ")
	if !isBorder(l) {
		return l.blank() || isAxis(l) || outside && findCommentOrTag(l.text) == len(l.text) && d.addCaption(text)
	}
	for _, label := range edgeLabel.FindAllStringSubmatch(strings.ToLower(text), -1) {
		if d.labelled = true; label[2] != "" {
			d.owners[label[1][0]-'1'] = label[2][0]
		}
	}
	return true
}

// applyCaptions sets all of a layout but its marks.
func (d *drawing) applyCaptions(l *layout) (err error) {
	l.setOwners(string(d.owners[:]), "xo")
	if d.byZero {
		l.dialectRules = codingameRules
	}
	if name, ok := d.said[rulesFact]; ok {
		if l.Rules, err = parseRules(name); err != nil {
			return err
		}
		l.statesRules = true
	}
	if player, ok := d.said[playerFact]; ok {
		side := indexIn("01", player)
		if side < 0 {
			return fmt.Errorf("the current player is %s, not 0 or 1", quote(player))
		}
		l.ToMove, l.showsLastMover = game.Side(side), true
	} else if side := d.said[sideFact]; side != "" {
		l.ToMove = game.Side(indexIn("xo", side))
	} else {
		l.setSideByCounts()
	}
	return d.setForced(l)
}

func (d *drawing) setForced(l *layout) error {
	l.Forced = game.Free
	if board, ok := d.said[boardFrom0]; ok {
		return l.setCounted(board, from0, from1)
	}
	if board := d.said[boardFrom1]; board != "" {
		return l.setCounted(board, from1, from0)
	}
	_, over := d.said[boardFrom1]
	board, named := d.said[boardFromSome]
	switch {
	case over || d.labelled:
		l.Forced = d.markedBoard()
	case !named:
		l.warnings = append(l.warnings, `the diagram names no forced board, so the move was taken to be free: add a line such as "X to move in board 5"`)
	case indexIn("0123456789", board) < 0:
	case board == "0" || l.isSentTo(board, from0) && !l.isSentTo(board, from1):
		l.Forced = indexIn(from0, board)
	case board == "9" || l.isSentTo(board, from1) && !l.isSentTo(board, from0):
		l.Forced = indexIn(from1, board)
	default:
		return fmt.Errorf(`the marks do not show whether board %s is counted from 0 or from 1: write a line such as "X to move in board 5", from 1`, board)
	}
	return nil
}

// setCounted refuses a forced board that fits the marks only if it is counted the other way.
func (l *layout) setCounted(board, alphabet, other string) error {
	if l.isSentTo(board, other) && !l.isSentTo(board, alphabet) && !l.isOver() {
		return fmt.Errorf("the marks fit board %s only if it is counted from %c, but that line counts from %c", board, other[0], alphabet[0])
	}
	return l.setForced(board, alphabet, "any")
}

func (l *layout) isSentTo(board, alphabet string) bool {
	counted := indexIn(alphabet, board)
	return counted >= 0 && l.couldArise(counted)
}

// isOver reports whether the game has ended, after which a forced board means nothing.
func (l *layout) isOver() bool {
	p, err := game.Setup{Marks: l.Marks, Forced: game.Free, Rules: game.Standard}.Position()
	return err == nil && p.Status() != game.Ongoing
}
