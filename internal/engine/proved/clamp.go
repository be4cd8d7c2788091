package proved

import "cmp"

// Clamp fits an expected score, from 0 to 1, to the bounds. It keeps an estimate
// clear of 0, 0.5 and 1, so that rounding cannot make it look proved.
func (b Bounds) Clamp(expected float64) float64 {
	const margin = 0.001
	switch b.Result() {
	case Win:
		expected = 1
	case Loss:
		expected = 0
	case Draw:
		expected = 0.5
	case NoWin:
		expected = min(max(expected, margin), 0.5-margin)
	case NoLoss:
		expected = min(max(expected, 0.5+margin), 1-margin)
	case Unknown:
		if expected = min(max(expected, margin), 1-margin); expected > 0.5-margin && expected < 0.5+margin {
			expected = 0.5 + margin*float64(cmp.Or(cmp.Compare(expected, 0.5), 1))
		}
	}
	return expected
}
