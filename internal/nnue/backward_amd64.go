//go:build !purego

package nnue

//go:noescape
func backwardAVX2(gradient *Row, head *backHead, errors *Errors, e *Evaluation, lanes *Row) int32

//go:noescape
func nudgeAVX2(baked []Row, rows *Rows, gradient *Row, factor int16)

//go:noescape
func sumRowsAVX2(sum, first *Row, baked []Row, rows []uint32)

func backward(gradient *Row, head *backHead, errors *Errors, e *Evaluation, lanes *Row) int32 {
	if hasAVX2 {
		return backwardAVX2(gradient, head, errors, e, lanes)
	}
	return backwardPlain(gradient, head, errors, e, lanes)
}

func nudge(baked []Row, rows *Rows, gradient *Row, factor int16) {
	if hasAVX2 {
		nudgeAVX2(baked, rows, gradient, factor)
	} else {
		nudgePlain(baked, rows, gradient, factor)
	}
}

func sumRows(sum, first *Row, baked []Row, rows []uint32) {
	if hasAVX2 && len(rows) > 0 {
		sumRowsAVX2(sum, first, baked, rows)
	} else {
		sumRowsPlain(sum, first, baked, rows)
	}
}
