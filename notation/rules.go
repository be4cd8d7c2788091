package notation

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// rulesChoice is the rule set to try first, and where it comes from.
type rulesChoice struct {
	rules game.Rules
	// reason is empty for rules that were stated, which no others may replace.
	reason string
}

// chooseRules takes the user's rules, else the input's, else those of the
// program whose notation it is, else the default.
func (v *resolver) chooseRules(r *record, stated *game.Rules, moves *format) rulesChoice {
	if rules := cmp.Or(v.opts.Rules, stated); rules != nil {
		return rulesChoice{rules: *rules}
	}
	switch {
	case r.layout != nil && r.layout.format == &native:
		return rulesChoice{*r.layout.dialectRules, "as on uttt.org, since the position names none"}
	case r.layout != nil:
		return rulesChoice{*cmp.Or(r.layout.dialectRules, r.layout.format.rules), programReason}
	case r.named != Auto:
		return rulesChoice{*r.named.writer().rules, programReason}
	case moves.rules != nil && countWords(r.tokens) > 0:
		return rulesChoice{*moves.rules, programReason}
	}
	return rulesChoice{v.opts.DefaultRules, defaultReason}
}

const (
	programReason = "as its program plays"
	defaultReason = "the default"
)

// fallbacks returns the rule sets to try where the input is impossible under these.
func (c rulesChoice) fallbacks() []game.Rules {
	var others []game.Rules
	for _, rules := range []game.Rules{game.Standard, game.Original, game.CodinGame} {
		if c.reason != "" && rules != c.rules {
			others = append(others, rules)
		}
	}
	return others
}

// statedRules returns the rules that the input names, or nil.
func (v *resolver) statedRules(r *record) (*game.Rules, error) {
	var stated *game.Rules
	if r.layout != nil && r.layout.statesRules {
		stated = &r.layout.Rules
	}
	name := tagValue(r.tags, rulesTag)
	if v.opts.Rules != nil || name == "" || name == "?" {
		return stated, nil
	}
	rules, err := parseRules(name)
	if err != nil {
		return nil, fmt.Errorf("the Rules tag: %w", err)
	}
	if stated != nil && *stated != rules {
		r.warnings = append(r.warnings, fmt.Sprintf("the position names %s rules, but the Rules tag holds: %s", *stated, rules))
	}
	return &rules, nil
}

func parseRules(name string) (game.Rules, error) {
	const longest = 40
	name = strings.TrimSpace(plain(name))
	return game.ParseRules(name[:min(len(name), longest)])
}
