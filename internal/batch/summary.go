package batch

import (
	"fmt"
	"strings"
	"time"

	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// Summary counts the answers of a run.
type Summary struct {
	Rows, BadRows int
	FirstBad      Row
	// Checked counts the rows by how their claims stood.
	Checked [Disagrees + 1]int

	results              [solver.NoLoss + 1]int
	repeats, beyondDepth int
	nodes                uint64
}

// Add counts an answer.
func (s *Summary) Add(a *Answer) {
	s.Rows++
	if a.Err != nil {
		if s.BadRows++; s.BadRows == 1 {
			s.FirstBad = a.Row
		}
		return
	}
	s.results[a.Analysis.Result()]++
	s.nodes += a.Analysis.Nodes
	if a.Repeat {
		s.repeats++
	}
}

// Describe returns a line on the results and the work.
func (s *Summary) Describe(elapsed time.Duration) string {
	var counts []string
	for _, result := range []solver.Result{solver.Win, solver.Draw, solver.Loss, solver.NoWin, solver.NoLoss, solver.Unknown} {
		if n := s.results[result]; n > 0 {
			counts = append(counts, render.Count(n)+" "+result.String())
		}
	}
	if s.BadRows > 0 {
		counts = append(counts, render.Count(s.BadRows)+" bad")
	}
	text := fmt.Sprintf("%s in %s: %s", render.Plural(s.Rows, "row", "rows"), render.Duration(elapsed), strings.Join(counts, ", "))
	if s.repeats > 0 {
		text += "; " + render.Plural(s.repeats, "repeat", "repeats")
	}
	return text + "; " + render.Count(s.nodes) + " nodes"
}

// DescribeCheck returns a line on how the rows' claims stood.
func (s *Summary) DescribeCheck() string {
	text := fmt.Sprintf("check: %s agree, %s disagree", render.Count(s.Checked[Agrees]), render.Count(s.Checked[Disagrees]))
	if n := s.Checked[Unconfirmed]; n > 0 {
		text += fmt.Sprintf(", %s unconfirmed within the goal and limits", render.Count(n))
	}
	if n := s.Checked[NoClaim]; n > 0 {
		text += fmt.Sprintf(", %s with nothing to check", render.Count(n))
	}
	return text
}
