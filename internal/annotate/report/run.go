package report

import (
	"context"
	"errors"
	"iter"

	"github.com/uttt-analyze/uttt-analyze/internal/annotate"
	"github.com/uttt-analyze/uttt-analyze/internal/input"
	"github.com/uttt-analyze/uttt-analyze/internal/sys/atomicfile"
)

// Run is the review of all the games of an input.
type Run struct {
	Runner  annotate.Runner[input.Item]
	Budget  annotate.Budget
	Outputs []Output
	// Broken is told why a game has no review. The others go on.
	Broken func(error)
}

// Do reviews the games and finishes the outputs, with what is known if ctx ends first.
func (r Run) Do(ctx context.Context, items iter.Seq[input.Item]) error {
	for task := range r.Runner.Run(ctx, r.tasks(items)) {
		item := task.Source
		if task.Err != nil && ctx.Err() != nil {
			continue
		} else if task.Err != nil {
			item.Err = task.Err
		}
		g := &Game{Item: item.Item, File: item.File, Review: task.Review}
		if g.Err = item.Failure(); g.Err != nil {
			r.Broken(g.Err)
		}
		for _, output := range r.Outputs {
			if err := output.Add(g); err != nil {
				return err
			}
		}
	}
	var errs []error
	for _, output := range r.Outputs {
		errs = append(errs, output.Finish())
	}
	return errors.Join(errs...)
}

func (r Run) tasks(items iter.Seq[input.Item]) iter.Seq[*annotate.Task[input.Item]] {
	return func(yield func(*annotate.Task[input.Item]) bool) {
		for item := range items {
			task := &annotate.Task[input.Item]{Source: item}
			if item.Err == nil {
				task.Job = new(annotate.NewJob(item.Game, r.Budget))
			}
			if !yield(task) {
				return
			}
		}
	}
}

// PageOutput gathers the games for a web page. If none of them has a review, it
// leaves the file as it was.
type PageOutput struct {
	File *atomicfile.File
	// Written is called once the page is in its place.
	Written func()

	page     Page
	reviewed bool
}

// Add implements Output.
func (o *PageOutput) Add(g *Game) error {
	o.page.Add(g)
	o.reviewed = o.reviewed || g.Err == nil
	return nil
}

// Finish implements Output.
func (o *PageOutput) Finish() error {
	if !o.reviewed {
		return nil
	}
	if err := o.page.Write(o.File); err != nil {
		return err
	}
	if err := o.File.Commit(); err != nil {
		return err
	}
	o.Written()
	return nil
}
