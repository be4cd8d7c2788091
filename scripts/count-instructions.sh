#!/bin/sh
# Counts the arm64 instructions that one evaluation of the network and one pass of the refiner
# take, in NEON and in plain Go. qemu-aarch64 logs each one that it runs inside the functions concerned.
set -eu
cd "$(dirname "$0")/.."
GO=${GO:-go}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# count NAME PACKAGE BENCHMARK FUNCTIONS [TAGS]
count() {
	GOOS=linux GOARCH=arm64 "$GO" test -pgo=off -tags "${5:-}" -c -o "$work/test" "./internal/$2"
	ranges=$("$GO" tool nm -size "$work/test" |
		awk -v names="/$2[.]($4)([.]abi0)?\$" '$4 ~ names { printf "%s0x%s+%s", comma, $1, $2; comma = "," }')
	# The first variable is the older name of the second.
	instructions=$(QEMU_SINGLESTEP=1 QEMU_ONE_INSN_PER_TB=1 GODEBUG=asyncpreemptoff=1 qemu-aarch64 -d exec,nochain -dfilter "$ranges" \
		"$work/test" -test.run '^$' -test.bench "$3" -test.benchtime 1x 2>&1 >"$work/output" | grep -c '^Trace')
	awk -v name="$1" -v instructions="$instructions" '{ for (i = 2; i <= NF; i++) if ($i == "evaluations/op") evaluations = $(i - 1) }
		END { printf "%s: %.0f instructions for each of %d\n", name, instructions / evaluations, evaluations }' "$work/output"
}

count 'network, NEON' nnue Games/vector forward
count 'network, plain' nnue Games/plain '[a-z]+Plain|headPlain[.].*|accumulate|activate'
count 'refiner, NEON' nnue/refiner Pass 'embed|listen|dense[A-Za-z]*|correct'
count 'refiner, plain' nnue/refiner Pass '[a-z]+Plain|accumulate|.*ear.*' purego
