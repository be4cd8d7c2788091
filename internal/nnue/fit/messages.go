package fit

import "github.com/uttt-analyze/uttt-analyze/internal/nnue/refiner"

// These are replaced by vector code where there is some.
var add, hear, hearBack = addPlain, hearPlain, hearBackPlain

// vector is a refiner.Vector in floating point.
type vector = [refiner.Width]float32

func addPlain(sum, v *vector) {
	for i := range sum {
		sum[i] += v[i]
	}
}

// message is one that a refiner's board, or its whole position, hears. Each part
// is an index into the values, into their errors, or into the thresholds.
type message struct{ from, to, threshold uint32 }

// hearPlain is the refiner's way to take messages in.
func hearPlain(values, thresholds []vector, messages []message) {
	for _, m := range messages {
		for i := range refiner.Width {
			if loud := max(values[m.from][i]-thresholds[m.threshold][i], 0); i < refiner.Width/2 {
				values[m.to][i] = max(values[m.to][i], loud)
			} else {
				values[m.to][i] += loud / 2
			}
		}
	}
}

// hearBackPlain passes errors back through hear. Messages that tie for the loudest each get all of it.
func hearBackPlain(values, thresholds []vector, messages []message, errs, thresholdErrs []vector) {
	for _, m := range messages {
		for i := range refiner.Width {
			loud, err := values[m.from][i]-thresholds[m.threshold][i], errs[m.to][i]
			if i >= refiner.Width/2 {
				err /= 2
			} else if loud != values[m.to][i] {
				continue
			}
			if loud > 0 {
				errs[m.from][i] += err
				thresholdErrs[m.threshold][i] -= err
			}
		}
	}
}
