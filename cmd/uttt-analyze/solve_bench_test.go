//go:build linux

package main

import (
	"bufio"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

// BenchmarkSolveStream runs the whole program, with its default settings and a
// new store, on files of different easy endgames.
func BenchmarkSolveStream(b *testing.B) {
	const cells = 10
	for _, rows := range []int{100_000, 1_000_000} {
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			benchmarkStream(b, rows, func(w io.Writer) { writeEndgames(w, rows, cells) }, "solve", "--json")
		})
	}
}

// BenchmarkEvalStream labels positions from all stages of random games.
func BenchmarkEvalStream(b *testing.B) {
	for _, rows := range []int{5000, 100_000, 1_000_000} {
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			benchmarkStream(b, rows, func(w io.Writer) { writeGamePositions(w, rows) }, "eval", "--nodes", "1000", "--format", "tsv")
		})
	}
}

// writeGamePositions leaves out the first plies, which repeat and so cost nothing.
func writeGamePositions(w io.Writer, rows int) {
	const opening = 6
	random, p := rand.New(rand.NewPCG(1, 2)), game.Start(game.Standard)
	fmt.Fprintln(w, "id\tposition")
	for id := 0; id < rows; {
		moves := p.Moves()
		if p.Play(moves[random.IntN(len(moves))]); p.Status() != game.Ongoing {
			p = game.Start(game.Standard)
		} else if p.Ply() >= opening {
			fmt.Fprintf(w, "%d\t%s\n", id, notation.FormatPosition(p))
			id++
		}
	}
}

func benchmarkStream(b *testing.B, rows int, write func(io.Writer), args ...string) {
	b.Helper()
	path := writeInput(b, write)
	var peakKiB int64
	var cpu time.Duration
	for b.Loop() {
		process := exec.CommandContext(b.Context(), os.Args[0], append(args, path, "--store", b.TempDir())...)
		process.Env = append(os.Environ(), asProgram+"=1")
		var summary strings.Builder
		process.Stderr = &summary
		if err := process.Run(); err != nil || !strings.Contains(summary.String(), render.Plural(rows, "row", "rows")) {
			b.Fatalf("%v: %s", err, &summary)
		}
		cpu += process.ProcessState.UserTime() + process.ProcessState.SystemTime()
		if usage, ok := process.ProcessState.SysUsage().(*syscall.Rusage); ok {
			peakKiB = max(peakKiB, usage.Maxrss)
		}
	}
	b.ReportMetric(float64(rows*b.N)/b.Elapsed().Seconds(), "rows/s")
	b.ReportMetric(float64(rows*b.N)/cpu.Seconds(), "rows/cpu-s")
	b.ReportMetric(float64(peakKiB)/1024, "peak-MiB")
}

func writeInput(b *testing.B, write func(io.Writer)) string {
	b.Helper()
	file, err := os.Create(filepath.Join(b.TempDir(), "positions.tsv"))
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()
	buffered := bufio.NewWriter(file)
	write(buffered)
	if err := buffered.Flush(); err != nil {
		b.Fatal(err)
	}
	return file.Name()
}
