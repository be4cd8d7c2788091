package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/book/race"
	"github.com/uttt-analyze/uttt-analyze/internal/sys/atomicfile"
)

func (s *study) resume(name string) error {
	if err := os.MkdirAll(s.dir, 0o750); err != nil {
		return err
	}
	s.checkpoint = filepath.Join(s.dir, name+".checkpoint")
	if err := s.restore(); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot use %s (remove it to start afresh): %w", s.checkpoint, err)
	}
	err := studies[name](s)
	if err != nil && errors.Is(err, s.ctx.Err()) {
		s.reportf("Stopped; run it again to go on")
		err = nil
	}
	return errors.Join(err, s.save())
}

func (s *study) restore() error {
	file, err := os.Open(s.checkpoint)
	if err != nil {
		return err
	}
	defer file.Close()
	return s.race.Restore(file)
}

func (s *study) save() error { return atomicfile.Write(s.checkpoint, s.race.Save) }

// wins pauses a long search to save it, so that a killed run loses one period at most.
func (s *study) wins(p game.Position, goal race.Goal) (bool, error) {
	for {
		period, cancel := context.WithTimeout(s.ctx, s.period)
		wins, err := s.race.Wins(period, p, goal)
		cancel()
		if !errors.Is(err, context.DeadlineExceeded) {
			return wins, err
		}
		if s.ctx.Err() != nil {
			return false, s.ctx.Err()
		}
		if err := s.save(); err != nil {
			return false, err
		}
	}
}
