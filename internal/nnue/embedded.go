package nnue

import (
	_ "embed"
	"sync"

	"github.com/cespare/xxhash/v2"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// One network serves the rule sets in which a won board stays open, and another
// those in which it is shut.
var (
	//go:embed weights/value-open.nnue
	valueOpen []byte
	//go:embed weights/value-shut.nnue
	valueShut []byte
	//go:embed weights/guide-open.nnue
	guideOpen []byte
	//go:embed weights/guide-shut.nnue
	guideShut []byte

	values = [2]embedded{lazily(valueOpen), lazily(valueShut)}
	guides = [2]embedded{lazily(guideOpen), lazily(guideShut)}
)

type embedded struct {
	network func() *Network
	version func() uint64
}

func lazily(file []byte) embedded {
	return embedded{
		network: sync.OnceValue(func() *Network {
			// Load fails only for want of address space. Searches do without a network then.
			network, _ := Load(file)
			return network
		}),
		version: sync.OnceValue(func() uint64 { return xxhash.Sum64(file) }),
	}
}

func family(rules game.Rules) int {
	if rules.ShutsWonBoards() {
		return 1
	}
	return 0
}

// Value returns the network whose first output is the logit of the expected score.
func Value(rules game.Rules) *Network { return values[family(rules)].network() }

// ValueVersion identifies the weights of Value, or their absence.
func ValueVersion(rules game.Rules) uint64 {
	if Value(rules) == nil {
		return 0
	}
	return values[family(rules)].version()
}

// Guide returns the network that forecasts proofs.
func Guide(rules game.Rules) *Network { return guides[family(rules)].network() }
