//go:build !amd64 || purego

package nnue

func backward(gradient *Row, head *backHead, errors *Errors, e *Evaluation, lanes *Row) int32 {
	return backwardPlain(gradient, head, errors, e, lanes)
}

func nudge(baked []Row, rows *Rows, gradient *Row, factor int16) {
	nudgePlain(baked, rows, gradient, factor)
}

func sumRows(sum, first *Row, baked []Row, rows []uint32) { sumRowsPlain(sum, first, baked, rows) }
