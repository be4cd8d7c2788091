package main

import (
	"encoding/json"
	"testing"
)

func TestBenchSignsTheSearch(t *testing.T) {
	if testing.Short() {
		t.Skip("several whole benchmarks")
	}
	nodes := func(limit string) uint64 {
		got := runProgram(t, "bench", "--nodes", limit, "--json")
		got.wantStatus(exitDone)
		var record struct{ Nodes uint64 }
		if err := json.Unmarshal([]byte(got.stdout), &record); err != nil {
			t.Fatal(err)
		}
		return record.Nodes
	}
	if first, second, shorter := nodes("5000"), nodes("5000"), nodes("1000"); first != second || shorter >= first {
		t.Errorf("two runs gave %d and %d nodes, and a shorter one %d", first, second, shorter)
	}
}
