package notation

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
)

var errAmbiguous = errors.New("the moves are legal in more than one notation")

// resolver settles the notation and rules of records.
type resolver struct {
	opts Options
	// chosen is the user's notation, or nil.
	chosen *format
	// usual is the notation of the file's latest game, which settles a doubt about the next.
	usual *format
}

func newResolver(opts Options) (resolver, error) {
	chosen, err := formatNamed(string(opts.Notation))
	return resolver{opts: opts, chosen: chosen}, err
}

func (v *resolver) resolve(r record) Item {
	item, _ := v.judge(r)
	return item
}

// judge also returns the reading behind the item, or behind its error, if there is one.
func (v *resolver) judge(r record) (Item, *reading) {
	item := Item{Line: r.line, Notation: Native, Game: Game{Tags: r.tags, Start: game.Start(v.opts.DefaultRules)}}
	best, err := v.bestReading(&r)
	if err != nil {
		item.Err = err
		return item, best
	}
	if len(best.line.Plies) > 0 {
		v.usual = best.format
	}
	item.Notation, item.Start, item.Variation = best.format.name, best.start, best.line
	item.Result = cmp.Or(r.result, results[plain(tagValue(r.tags, resultTag))])
	item.Notes = v.notes(&r, best)
	item.Warnings = warnings(&r, best, &item)
	return item, best
}

// bestReading replays the record in each notation that it could be in: under
// the rules that apply, and only if that leaves nothing legal, under others.
func (v *resolver) bestReading(r *record) (*reading, error) {
	if err := cmp.Or(r.err, v.readStart(r)); err != nil {
		return nil, err
	}
	stated, err := v.statedRules(r)
	if err != nil {
		return nil, err
	}
	candidates, err := v.candidates(r)
	if err != nil {
		return nil, err
	}
	var legal, failed []*reading
	for _, f := range candidates {
		choice := v.chooseRules(r, stated, f)
		if first := replayRecord(r, f, choice, choice.rules); first.err == nil {
			legal = append(legal, first)
		} else {
			failed = append(failed, first)
		}
	}
	if legal == nil {
		legal = fallBack(r, failed)
	}
	if legal == nil {
		return v.explain(r, failed)
	}
	return v.choose(r, r.withoutLongShots(legal))
}

// readStart fills in the record's first position from its tags.
func (v *resolver) readStart(r *record) error {
	if r.layout != nil && r.layout.format == nil {
		r.layout.format = r.named.writer()
	}
	text := cmp.Or(tagValue(r.tags, positionTag), tagValue(r.tags, fenTag))
	if text == "" || r.layout != nil {
		return nil
	}
	start, ok := positionRecord(newLine(r.line, text), v.chosen)
	if !ok || len(start.tokens) > 0 {
		return v.readMovesAsStart(r, text)
	}
	if r.layout = start.layout; start.err != nil {
		return fmt.Errorf("the Position tag: %w", start.err)
	}
	return nil
}

// readMovesAsStart reads a Position tag that gives the moves which lead to it.
func (v *resolver) readMovesAsStart(r *record, text string) error {
	start, ok := positionRecord(newLine(r.line, text), v.chosen)
	if !ok {
		start = record{line: r.line}
		start.addMoves([]string{text}, v.chosen)
	}
	start.tags = []Tag{{rulesTag, tagValue(r.tags, rulesTag)}}
	item := v.resolve(start)
	if item.Err != nil {
		return fmt.Errorf("the Position tag: %w", item.Err)
	}
	p := item.Position()
	r.layout = &layout{Setup: p.Setup(), format: &native, statesRules: true}
	return nil
}

func hasStartTag(tags []Tag) bool {
	return tagValue(tags, positionTag) != "" || tagValue(tags, fenTag) != ""
}

// candidates returns the notations that the record's moves could be in.
func (v *resolver) candidates(r *record) ([]*format, error) {
	// Other programs may use a Notation tag for their own ends, so a name not known is passed over.
	tagged, _ := formatNamed(tagValue(r.tags, notationTag))
	named, _ := formatNamed(string(r.named))
	candidates := []*format{cmp.Or(v.chosen, tagged, named)}
	r.declared = candidates[0] != nil
	if err := r.shapeDigits(candidates[0]); err != nil {
		return nil, err
	}
	words := fromFirstWord(r.tokens)
	switch {
	case candidates[0] != nil:
	case len(words) > 0:
		candidates = slices.DeleteFunc(slices.Clone(formats), func(f *format) bool {
			_, _, err := f.moves.scan(words, &emptyBoard)
			return f.byNameOnly || errors.Is(err, errNotMove) || f == &openspiel && r.tabular
		})
	case r.layout != nil:
		candidates[0] = r.layout.format
	default:
		candidates[0] = &native
	}
	if len(candidates) == 0 {
		return nil, r.errorAt(words[0].line, unreadable(words))
	}
	if candidates[0] == &bttt && len(words) > 0 && isBtttExport(r) {
		candidates[0] = &btttTop
	}
	return candidates, nil
}

func fromFirstWord(tokens []token) []token {
	if first := slices.IndexFunc(tokens, func(t token) bool { return t.kind == wordToken }); first >= 0 {
		return tokens[first:]
	}
	return nil
}

// fallBack replays failed readings under other rules, and returns those that become legal.
func fallBack(r *record, failed []*reading) []*reading {
	var legal []*reading
	for _, first := range failed {
		for _, rules := range first.choice.fallbacks() {
			other := replayRecord(r, first.format, first.choice, rules)
			if other.err == nil {
				other.instead = first
				legal = append(legal, other)
				break
			}
			if other.progress > first.reach() {
				first.further = other
			}
		}
	}
	return legal
}

// choose picks among legal readings, and refuses to guess between different games.
func (v *resolver) choose(r *record, legal []*reading) (*reading, error) {
	if len(legal) == 1 {
		return legal[0], nil
	}
	for _, suits := range []func(*format) bool{
		func(f *format) bool { return f.typicalTag != "" && tagValue(r.tags, f.typicalTag) != "" },
		func(f *format) bool { return r.layout != nil && r.layout.format.moves == f.moves },
		func(f *format) bool { return f == v.usual },
	} {
		if i := slices.IndexFunc(legal, func(c *reading) bool { return suits(c.format) }); i >= 0 {
			return legal[i], nil
		}
	}
	if !slices.ContainsFunc(legal[1:], func(other *reading) bool { return !legal[0].mirrors(other) }) {
		return legal[0], nil
	}
	var options []string
	for _, c := range legal {
		options = append(options, fmt.Sprintf("%s (%s)", c.format.name, c.preview()))
	}
	return legal[0], fmt.Errorf("%w: choose %s with --notation", errAmbiguous, strings.Join(options, " or "))
}
