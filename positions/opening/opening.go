// Package opening embeds the certificates that X wins from the empty board.
package opening

import (
	_ "embed" // for the certificates

	"github.com/uttt-analyze/uttt-analyze/game"
)

var (
	//go:embed original.cert
	original string
	//go:embed original-both.cert
	originalBoth string
)

// Certificate returns the text of the certificate for the rules, if they have one.
func Certificate(rules game.Rules) (string, bool) {
	text, ok := map[game.Rules]string{game.Original: original, game.OriginalBoth: originalBoth}[rules]
	return text, ok
}
