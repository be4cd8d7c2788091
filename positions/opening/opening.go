// Package opening embeds the certificates of X's wins from the empty board, and after other first moves.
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
	//go:embed original-1-1.cert
	corner string
	//go:embed original-2-2.cert
	edge string
)

// Exchanges returns the text of the certificates for lines of the original rules that start with 1-1 and with 2-2.
func Exchanges() (afterCorner, afterEdge string) { return corner, edge }

// Certificate returns the text of the start's certificate for the rules, if they have one.
func Certificate(rules game.Rules) (string, bool) {
	text, ok := map[game.Rules]string{game.Original: original, game.OriginalBoth: originalBoth}[rules]
	return text, ok
}
