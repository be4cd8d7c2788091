package web

import (
	"bufio"
	"context"
	"net/http"
	"testing"
	"time"

	"github.com/uttt-analyze/uttt-analyze/internal/book"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/solvertest"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// BenchmarkFirstValues steps through a game as a user would, cancelling each search
// for the next, and reports how long the first values of a position take.
func BenchmarkFirstValues(b *testing.B) {
	s := start(b, Options{Solver: solvertest.New(b, solver.Options{Store: book.Over(nil)})})
	record := ask[Reading](s, "read", exampleText(b)).Records[0]
	var total, slowest time.Duration
	positions := 0
	for b.Loop() {
		for plies := range len(record.Nodes) {
			ctx, cancel := context.WithCancel(b.Context())
			asked := time.Now()
			response, err := http.DefaultClient.Do(s.request(ctx, "analyse", placeAfter(record, plies)))
			if err != nil {
				b.Fatal(err)
			}
			if _, err := bufio.NewReader(response.Body).ReadBytes('\n'); err != nil || response.StatusCode != http.StatusOK {
				b.Fatal(response.Status, err)
			}
			waited := time.Since(asked)
			total, slowest, positions = total+waited, max(slowest, waited), positions+1
			time.Sleep(200 * time.Millisecond)
			cancel()
			response.Body.Close()
		}
	}
	b.ReportMetric(total.Seconds()*1000/float64(positions), "mean-ms")
	b.ReportMetric(slowest.Seconds()*1000, "slowest-ms")
}
