package notation

import (
	"fmt"
	"slices"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// notes say what was assumed. Native text under its own or the default rules needs none.
func (v *resolver) notes(r *record, best *reading) []string {
	rules := best.rules.String() + " rules"
	assumedRules := best.choice.reason != "" && best.instead == nil
	if assumedRules {
		rules += " (" + best.choice.reason + ")"
	}
	switch {
	case v.chosen == nil && best.format != &native && tagValue(r.tags, notationTag) == "":
		return []string{"read as " + string(best.format.name) + " notation, under " + rules}
	case assumedRules && (best.format != &native || best.choice.reason != defaultReason):
		return []string{"assumed " + rules}
	}
	return nil
}

func warnings(r *record, best *reading, item *Item) []string {
	list := slices.Concat(r.warnings, best.warnings)
	if r.layout != nil {
		list = append(list, r.layout.warnings...)
	}
	if first := best.instead; first != nil {
		list = append(list, fmt.Sprintf("read under %s rules, since it is impossible under %s: %v", best.rules, first.rules, first.err))
	}
	if p := &best.start; !p.CountsFit() {
		list = append(list, fmt.Sprintf("impossible mark counts: no game reaches %d x and %d o with %s to move",
			p.MarkCount(game.X), p.MarkCount(game.O), p.ToMove()))
	}
	if item.Result == "" {
		return list
	}
	if tagged := results[plain(item.Tag(resultTag))]; tagged != "" && tagged != "*" && tagged != item.Result {
		list = append(list, fmt.Sprintf("the Result tag says %s, but the moves end in %s", tagged, item.Result))
	}
	end := item.Position()
	if actual := ResultOf(end.Status()); end.Status() != game.Ongoing && item.Result != "*" && item.Result != actual {
		list = append(list, fmt.Sprintf("the recorded result %s contradicts the board, which gives %s under %s rules", item.Result, actual, best.rules))
	}
	return list
}
