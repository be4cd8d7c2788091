package solver

import "time"

// KeepFrom changes the time from which a search is costly.
func (s *Solver) KeepFrom(costly time.Duration) { s.costly = costly }
