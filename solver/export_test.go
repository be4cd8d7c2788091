package solver

import "time"

// KeepFrom changes the time from which a search is costly.
func (s *Solver) KeepFrom(costly time.Duration) { s.inner().Thresholds().Costly = costly }

// BookmarkEvery changes the least work between two bookmarks.
func (s *Solver) BookmarkEvery(nodes uint64) { s.inner().Thresholds().BookmarkGap = nodes }

// CheckpointFrom changes the size from which a part of a proof is stored.
func (s *Solver) CheckpointFrom(nodes uint64) { s.inner().Thresholds().CheckpointNodes = nodes }

// PollEvery changes how soon other threads join a search.
func (s *Solver) PollEvery(nodes uint64) { s.inner().Thresholds().PollNodes = nodes }
