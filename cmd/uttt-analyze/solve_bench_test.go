//go:build linux

package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/internal/render"
)

// BenchmarkSolveStream runs the whole program, with its default settings and a
// new store, on files of different easy endgames.
func BenchmarkSolveStream(b *testing.B) {
	const cells = 10
	for _, rows := range []int{100_000, 1_000_000} {
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			path := writeEndgameFile(b, rows, cells)
			var peakKiB int64
			for b.Loop() {
				process := exec.CommandContext(b.Context(), os.Args[0], "solve", path, "--json", "--store", b.TempDir())
				process.Env = append(os.Environ(), asProgram+"=1")
				var summary strings.Builder
				process.Stderr = &summary
				if err := process.Run(); err != nil || !strings.Contains(summary.String(), render.Plural(rows, "row", "rows")) {
					b.Fatalf("%v: %s", err, &summary)
				}
				if usage, ok := process.ProcessState.SysUsage().(*syscall.Rusage); ok {
					peakKiB = max(peakKiB, usage.Maxrss)
				}
			}
			b.ReportMetric(float64(rows*b.N)/b.Elapsed().Seconds(), "rows/s")
			b.ReportMetric(float64(peakKiB)/1024, "peak-MiB")
		})
	}
}

func writeEndgameFile(b *testing.B, rows, cells int) string {
	b.Helper()
	file, err := os.Create(filepath.Join(b.TempDir(), "endgames.tsv"))
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()
	buffered := bufio.NewWriter(file)
	writeEndgames(buffered, rows, cells)
	if err := buffered.Flush(); err != nil {
		b.Fatal(err)
	}
	return file.Name()
}
