package nnue

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/cespare/xxhash/v2"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue/refiner"
)

// One network serves the rule sets in which a won board stays open, and another
// those in which it is shut. Under codingame a lead in boards wins, which gives
// positions such other values that it has a value network and a refiner of its own.
var (
	//go:embed weights/value-open.nnue
	valueOpen []byte
	//go:embed weights/value-shut.nnue
	valueShut []byte
	//go:embed weights/value-codingame.nnue
	valueCodinGame []byte
	//go:embed weights/refiner-open.nnue
	refinerOpen []byte
	//go:embed weights/refiner-shut.nnue
	refinerShut []byte
	//go:embed weights/refiner-codingame.nnue
	refinerCodinGame []byte
	//go:embed weights/guide-open.nnue
	guideOpen []byte
	//go:embed weights/guide-shut.nnue
	guideShut []byte
	//go:embed weights/guide-refiner-shut.nnue
	guideRefinerShut []byte
	//go:embed weights/length-open.nnue
	lengthOpen []byte
	//go:embed weights/length-shut.nnue
	lengthShut []byte

	values = [3]embedded{
		refined(lazily(valueOpen), refinerOpen, setRefiner),
		refined(lazily(valueShut), refinerShut, setRefiner),
		refined(lazily(valueCodinGame), refinerCodinGame, setRefiner),
	}
	guides  = [2]embedded{lazily(guideOpen), refined(lazily(guideShut), guideRefinerShut, setGuideRefiner)}
	lengths = [2]embedded{lazily(lengthOpen), lazily(lengthShut)}
)

// ErrNotLoaded is the failure of an embedded network.
var ErrNotLoaded = errors.New("cannot load a network")

type embedded struct {
	// reserve fails where load would, but takes no memory.
	reserve func(threads int) error
	load    func() (*Network, error)
	version func() uint64
}

func lazily(file []byte) embedded {
	mapped := sync.OnceValues(func() (*Network, error) { return loadWithRoom(file, bytesFor(1)) })
	return embedded{
		reserve: func(threads int) error {
			network, err := mapped()
			if err == nil {
				network.makeRoomFor(threads)
			}
			return err
		},
		load:    mapped,
		version: sync.OnceValue(func() uint64 { return xxhash.Sum64(file) }),
	}
}

func setRefiner(n *Network, w *refiner.Weights)           { n.Refiner = w }
func setGuideRefiner(n *Network, w *refiner.GuideWeights) { n.GuideRefiner = w }

func refined[W refiner.Kind](e embedded, file []byte, set func(*Network, *W)) embedded {
	return embedded{
		reserve: func(threads int) error { return cmp.Or(e.reserve(threads), refiner.Check[W](file)) },
		load: sync.OnceValues(func() (*Network, error) {
			network, err := e.load()
			if err != nil {
				return nil, err
			}
			weights, err := refiner.Decode[W](file)
			set(network, weights)
			return network, err
		}),
		version: sync.OnceValue(func() uint64 { return e.version() + xxhash.Sum64(file) }),
	}
}

func (e embedded) network() *Network {
	network, err := e.load()
	if err != nil {
		panic(err)
	}
	return network
}

// Reserve makes sure that every embedded network can be loaded, with room for so many threads. That takes address
// space, but no time and no memory until one is used. Where it would fail, the
// functions that return them panic.
func Reserve(threads int) error {
	return reserveAll(threads, slices.Concat(values[:], guides[:], lengths[:])...)
}

func reserveAll(threads int, networks ...embedded) error {
	for _, e := range networks {
		if err := e.reserve(threads); err != nil {
			return fmt.Errorf("%w: %w", ErrNotLoaded, err)
		}
	}
	return nil
}

func family(rules game.Rules) int {
	if rules.ShutsWonBoards() {
		return 1
	}
	return 0
}

func valueFor(rules game.Rules) embedded {
	if rules == game.CodinGame {
		return values[2]
	}
	return values[family(rules)]
}

// Value returns the network that estimates positions.
func Value(rules game.Rules) *Network { return valueFor(rules).network() }

// ValueVersion identifies the weights of Value, and of its refiner.
func ValueVersion(rules game.Rules) uint64 { return valueFor(rules).version() }

// Guide returns the network that forecasts proofs.
func Guide(rules game.Rules) *Network { return guides[family(rules)].network() }

// LengthGuide returns the network that forecasts proofs under a limit of plies.
func LengthGuide(rules game.Rules) *Network { return lengths[family(rules)].network() }

// GuidesVersion identifies the weights of Guide and LengthGuide.
func GuidesVersion(rules game.Rules) uint64 {
	return guides[family(rules)].version() + lengths[family(rules)].version()
}
