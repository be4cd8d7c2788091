package batch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"time"

	"github.com/uttt-analyze/uttt-analyze/internal/input"
	"github.com/uttt-analyze/uttt-analyze/internal/input/table"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
)

const checkColumn = "check"

// Job is a whole run of solve or eval: from the input to the answers and a summary.
type Job struct {
	Pipeline
	Destination
	Layout Layout
	Items  iter.Seq[input.Item]
	// ShareRead is input.Reader's Share.
	ShareRead func() float64
	// Check compares each row's claims with its answer.
	Check bool
	// Each, if not nil, is given every answer that is no error.
	Each func(*Answer)
}

// Run answers every item. A bad one fails the job, after the rest have gone on.
func (j Job) Run(ctx context.Context) error {
	j.Layout.Goal, j.Layout.Depth = j.Request.Goal, j.Request.Limits.Depth
	if j.Check {
		j.Layout.Extra = []string{checkColumn}
	}
	sink, start := &reportingSink{job: &j, sumsUp: !j.Layout.isBare()}, time.Now()
	err := j.Write(func(out io.Writer) error {
		if j.Show != nil {
			j.Tracker = NewTracker(j.ShareRead)
			j.Tracker.estimates = j.Layout.Estimates
			defer j.Show(j.Tracker.String)()
		}
		sink.Writer = NewWriter(out, j.Layout)
		if err := j.Pipeline.Run(ctx, Rows(j.Items), sink); err != nil || sink.readAny {
			return err
		}
		// A mistyped name of the input must not cost the earlier answers in the file.
		return sink.failure()
	})
	interrupted := errors.Is(err, context.Canceled)
	if err != nil && !interrupted {
		return err
	}
	if sink.sumsUp {
		sink.sumUp(interrupted, time.Since(start))
	}
	if interrupted {
		return err
	}
	return sink.failure()
}

// reportingSink counts and checks the answers on their way out.
type reportingSink struct {
	*Writer
	job             *Job
	readAny, sumsUp bool
	summary         Summary
}

func (s *reportingSink) Write(a *Answer) error {
	s.summary.Add(a)
	s.readAny, s.sumsUp = s.readAny || a.WasRead(), s.sumsUp || a.InTable && s.summary.Rows > 1
	switch {
	case a.Err != nil && s.job.Layout.isBare():
		err := s.Flush()
		s.job.Report(a.Failure())
		return err
	case a.Err != nil:
		return s.Writer.Write(a)
	}
	if s.job.Layout.isBeyondDepth(&a.Analysis) {
		s.summary.beyondDepth++
	}
	if s.job.Each != nil {
		s.job.Each(a)
	}
	if s.job.Check {
		s.check(a)
	}
	return s.Writer.Write(a)
}

func (s *reportingSink) check(a *Answer) {
	agreement, reason := a.Check()
	s.summary.Checked[agreement]++
	if agreement != NoClaim {
		a.Extra = []table.Field{{Name: checkColumn, Text: agreement.String()}}
	}
	if agreement == Disagrees {
		s.job.Note(a.Place() + reason)
	}
}

func (s *reportingSink) sumUp(interrupted bool, elapsed time.Duration) {
	if interrupted {
		s.job.Note("Interrupted.")
	}
	if s.summary.Rows > 0 {
		s.job.Note(s.summary.Describe(elapsed))
	}
	if n := s.summary.beyondDepth; n > 0 {
		s.job.Note(fmt.Sprintf("%s: %s", render.Plural(n, "row", "rows"), s.job.Layout.noWinWithin(s.job.Layout.Depth)))
	}
	if s.job.Check {
		s.job.Note(s.summary.DescribeCheck())
	}
}

func (s *reportingSink) failure() error {
	switch first := &s.summary.FirstBad; {
	case s.summary.BadRows > 0 && s.job.Layout.isBare():
		return ErrReported
	case s.summary.BadRows == 1:
		return first.Failure()
	case s.summary.BadRows > 1:
		return fmt.Errorf("%w (the first of %s bad rows)", first.Failure(), render.Count(s.summary.BadRows))
	case s.summary.Checked[Disagrees] > 0:
		return ErrReported
	case s.summary.Checked[NoClaim] == s.summary.Rows:
		return errors.New("--check found nothing to check: the input needs a result, plies or wins column")
	}
	return nil
}
