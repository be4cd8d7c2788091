//go:build !(amd64 || arm64) || purego

package nnue

func update(sum, before, added, removed *Row) { updatePlain(sum, before, added, removed) }

func forward(batch []Evaluation, head *Head, before *Row, rows []Row) {
	forwardPlain(batch, head, before, rows)
}
