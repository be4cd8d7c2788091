package notation

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// Convert writes a position or game as the users of the notation expect it,
// without a line end, and says what of it the notation has no place for.
//
// A game with no moves is a position. Native games, and hand-written ones with
// tags or comments, become game files; others become one line of moves, or
// their last position where the notation has only positions.
func (n Notation) Convert(g Game) (text string, lost []string, err error) {
	f := n.writer()
	switch {
	case f == &native && (len(g.Plies) > 0 || g.isAnnotated()):
		return strings.TrimSuffix(n.FormatGame(g), "\n"), nil, nil
	case len(g.Plies) == 0 || f.positionsOnly:
		text, err = n.FormatPosition(g.Position())
	default:
		var ok bool
		if text, ok = f.bareGame(&g); !ok || (f.rules == nil && g.isAnnotated()) {
			return f.convertToFile(g)
		}
	}
	if err != nil {
		return "", nil, err
	}
	if g.isAnnotated() {
		lost = append(lost, fmt.Sprintf("%s notation has no place for tags, comments or results", f.name))
	}
	if flags := f.flagsToReadBack(text, &g); flags != "" {
		lost = append(lost, "to read this back as the same game, give"+flags)
	}
	return text, lost, nil
}

// flagsToReadBack names what detection would not find out from the text alone.
func (f *format) flagsToReadBack(text string, g *Game) string {
	flags, rules := "", g.Start.Rules()
	if item, err := Parse(text, Options{Rules: &rules}); err != nil || !slices.Equal(item.Moves(), g.Moves()) && len(item.Plies) > 0 {
		flags = " --notation " + string(f.name)
	}
	if f != &native && rules != *cmp.Or(f.rules, new(game.Original)) {
		flags += " --rules " + rules.String()
	}
	return flags
}

// bareGame writes the moves on one line, and reports false if that cannot say where they start.
func (f *format) bareGame(g *Game) (string, bool) {
	moves := f.formatMoves(g.Start, g.Moves())
	if f.wrap != nil {
		return f.wrap(&g.Start, moves)
	}
	return moves, isEmptyBoard(&g.Start)
}

func (f *format) convertToFile(g Game) (text string, lost []string, err error) {
	if g.hasVariations() {
		lost = []string{fmt.Sprintf("%s notation has no place for variations", f.name)}
		g.Plies = slices.Clone(g.Plies)
		for i := range g.Plies {
			g.Plies[i].Variations = nil
		}
	}
	return strings.TrimSuffix(f.name.FormatGame(g), "\n"), lost, nil
}

// isAnnotated reports whether the game holds more than its moves tell.
func (g *Game) isAnnotated() bool {
	end := g.Position()
	return len(g.Comments) > 0 ||
		(g.Result != "" && g.Result != "*" && g.Result != ResultOf(end.Status())) ||
		slices.ContainsFunc(g.Tags, func(tag Tag) bool { return !isReadingTag(tag) }) ||
		slices.ContainsFunc(g.Plies, func(ply Ply) bool { return ply.Mark != "" || len(ply.Comments)+len(ply.Variations) > 0 })
}
