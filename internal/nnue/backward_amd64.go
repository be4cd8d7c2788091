//go:build !purego

package nnue

//go:noescape
func backwardAVX2(gradient *Row, head *backHead, errors *Errors, e *Evaluation, lanes *Row) int32

//go:noescape
func nudgeAVX2(baked []Row, rows *Rows, gradient *Row, factor int16)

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
