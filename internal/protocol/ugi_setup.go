package protocol

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/variation"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

const (
	rulesOption    = "Rules"
	mostHashMiB    = 1 << 20
	mostThreads    = 1024
	mostOverheadMs = 10_000
)

var errNoPosition = errors.New("there is no position, as the last one was refused")

// ugiOptions holds what "setoption" can change.
type ugiOptions struct {
	Engine
	multiPV int
	// ponder says that the other end wants a reply to ponder on with each move.
	ponder bool
}

func (s *ugiSession) listOptions() {
	var choices strings.Builder
	for _, rules := range game.AllRules() {
		choices.WriteString(" var " + rules.String())
	}
	s.say("option name %s type combo default %s%s", rulesOption, s.Rules, &choices)
	s.say("option name Hash type spin default %d min 1 max %d", s.HashBytes>>20, mostHashMiB)
	s.say("option name Threads type spin default %d min 1 max %d", s.Threads, mostThreads)
	s.say("option name MultiPV type spin default %d min 1 max %d", s.multiPV, game.MaxPlies)
	s.say("option name Ponder type check default %t", s.ponder)
	s.say("option name OwnBook type check default %t", s.OwnBook)
	s.say("option name MoveOverhead type spin default %d min 0 max %d", s.Overhead.Milliseconds(), mostOverheadMs)
}

func (s *ugiSession) setOption(args []string) error {
	nameWords, valueWords := cutAtWord(args, "value")
	if len(nameWords) < 2 || !strings.EqualFold(nameWords[0], "name") {
		return errors.New("setoption takes: name NAME value VALUE")
	}
	name, value := strings.Join(nameWords[1:], ""), strings.Join(valueWords, " ")
	changed := s.ugiOptions
	if err := changed.applyOption(name, value); err != nil {
		return fmt.Errorf("option %.40q: %w", name, err)
	}
	if changed.Threads != s.Threads || changed.HashBytes != s.HashBytes {
		searcher, err := changed.Open(changed.Threads, changed.HashBytes)
		if err != nil {
			return fmt.Errorf("option %q: %w", name, err)
		}
		s.searcher.Close() // Before warming, so that both tables are never in memory.
		if s.searcher = searcher; s.ready {
			s.searcher.Warm()
		}
	}
	newRules := changed.Rules != s.Rules
	if s.ugiOptions = changed; newRules {
		s.resetPosition()
	}
	return nil
}

func (e *ugiOptions) applyOption(name, value string) (err error) {
	var n int
	switch strings.ToLower(name) {
	case "rules":
		e.Rules, err = game.ParseRules(value)
	case "hash":
		n, err = parseSpin(value, 1, mostHashMiB)
		e.HashBytes = int64(n) << 20
	case "threads":
		e.Threads, err = parseSpin(value, 1, mostThreads)
	case "multipv":
		e.multiPV, err = parseSpin(value, 1, game.MaxPlies)
	case "ponder":
		e.ponder, err = parseCheck(value)
	case "ownbook":
		e.OwnBook, err = parseCheck(value)
	case "moveoverhead":
		n, err = parseSpin(value, 0, mostOverheadMs)
		e.Overhead = time.Duration(n) * time.Millisecond
	default:
		err = errors.New("the options are Rules, Hash, Threads, MultiPV, Ponder, OwnBook and MoveOverhead")
	}
	return err
}

func parseCheck(text string) (bool, error) {
	checked, err := strconv.ParseBool(text)
	if err != nil {
		return false, errors.New("the value must be true or false")
	}
	return checked, nil
}

func parseSpin(text string, least, most int) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < least || n > most {
		return 0, fmt.Errorf("the value must be a whole number from %d to %d", least, most)
	}
	return n, nil
}

func (s *ugiSession) resetPosition() { s.position, s.positionRefused = game.Start(s.Rules), false }

func (s *ugiSession) setPosition(args []string) (err error) {
	s.position, err = parsePosition(args, s.Rules)
	if s.positionRefused = err != nil; err != nil {
		return fmt.Errorf("position: %w", err)
	}
	return nil
}

func parsePosition(args []string, rules game.Rules) (game.Position, error) {
	setup, moveWords := cutAtWord(args, "moves")
	p := game.Start(rules)
	switch {
	case len(setup) == 1 && strings.EqualFold(setup[0], "startpos"):
	case len(setup) > 1 && strings.EqualFold(setup[0], "fen"):
		item, err := notation.Parse(strings.Join(setup[1:], " "), notation.Options{Rules: &rules})
		if err != nil {
			return p, err
		}
		p = item.Position()
	default:
		return p, errors.New("it takes startpos or fen FEN, and then perhaps moves")
	}
	if len(moveWords) == 0 {
		return p, nil
	}
	moves, _, err := notation.ParseMoves(p, strings.Join(moveWords, " "), notation.Grid)
	if err != nil {
		return p, err
	}
	return variation.End(p, moves), nil
}

// cutAtWord returns the words before and after a keyword, which may be missing.
func cutAtWord(words []string, keyword string) (before, after []string) {
	i := slices.IndexFunc(words, func(word string) bool { return strings.EqualFold(word, keyword) })
	if i < 0 {
		return words, nil
	}
	return words[:i], words[i+1:]
}
