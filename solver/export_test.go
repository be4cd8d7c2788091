package solver

import "time"

// KeepFrom changes the time from which a search is costly.
func (s *Solver) KeepFrom(costly time.Duration) { s.inner().Thresholds().Costly = costly }

// BookmarkEvery changes the least work between two bookmarks.
func (s *Solver) BookmarkEvery(nodes uint64) { s.inner().Thresholds().BookmarkGap = nodes }
