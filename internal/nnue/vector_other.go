//go:build !amd64 || purego

package nnue

func update(sum, before, added, removed *Row) { updatePlain(sum, before, added, removed) }

func forward(out *Output, head *Head, before, added, removed, forced *Row) {
	forwardPlain(out, head, before, added, removed, forced)
}
