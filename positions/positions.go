// Package positions embeds the suites that the benchmarks and the tests read.
package positions

import "embed"

// Suites holds cases/*.tsv, positions with known values, and speed/*.tsv, positions to time.
//
//go:embed cases/*.tsv speed/*.tsv
var Suites embed.FS

// Puzzles holds puzzles/*.tsv, the sets that serve offers for training.
//
//go:embed puzzles/*.tsv
var Puzzles embed.FS
