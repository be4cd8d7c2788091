package grow

import (
	"io"
	"slices"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/book"
)

// tree is a book while it grows. Mirror images and transpositions share a node.
type tree struct {
	root game.Position
	// nodes is by canonical position, and byPly has parents before their children.
	nodes map[game.Position]*node
	byPly [game.MaxPlies + 1][]*node
	// awaited holds the links to positions that have no node yet.
	awaited map[game.Position][]**node
}

type node struct {
	book.Entry
	position game.Position
	// links has the order of Values.
	links   []link
	parents uint64
	// costs says how far the position lies from best play, for each side as the book's user.
	costs [2]float64
}

// link is a distinct move.
type link struct {
	move game.Move
	// ends says that the move ends the game, and certified that a certificate goes on from it.
	ends, certified bool
	child           *node
}

func newTree(root game.Position) *tree {
	return &tree{root: root, nodes: map[game.Position]*node{}, awaited: map[game.Position][]**node{}}
}

// treeOf returns the tree that a book was written from.
func treeOf(b *book.Book) *tree {
	t := newTree(b.Root())
	var take func(p game.Position)
	take = func(p game.Position) {
		if p, _ = p.Canonical(); t.nodes[p] != nil {
			return
		}
		if entry, ok := b.Entry(p); ok {
			for _, l := range t.add(p, entry).links {
				take(p.After(l.move))
			}
		}
	}
	take(t.root)
	return t
}

// add links a canonical position to those before and after it.
func (t *tree) add(p game.Position, entry book.Entry) *node {
	n := &node{Entry: entry, position: p, links: make([]link, len(entry.Values))}
	for i, group := range book.DistinctMoves(p) {
		l, next := &n.links[i], canonicalAfter(&p, group[0])
		l.move, l.ends = group[0], next.Status() != game.Ongoing
		_, l.certified = book.Proof(next)
		if l.child = t.nodes[next]; l.child != nil {
			l.child.parents++
		} else {
			t.awaited[next] = append(t.awaited[next], &l.child)
		}
	}
	for _, child := range t.awaited[p] {
		*child = n
		n.parents++
	}
	delete(t.awaited, p)
	t.nodes[p], t.byPly[p.Ply()] = n, append(t.byPly[p.Ply()], n)
	return n
}

func canonicalAfter(p *game.Position, move game.Move) game.Position {
	next := p.After(move)
	canonical, _ := next.Canonical()
	return canonical
}

// carryBack gives each move the value of the position after it, unless it was proved,
// and adds up the work. A position with several parents counts for each in part.
func (t *tree) carryBack() {
	for _, nodes := range slices.Backward(t.byPly[:]) {
		for _, n := range nodes {
			n.Nodes = n.OwnNodes
			for i, l := range n.links {
				if l.child == nil {
					continue
				}
				if n.Nodes += l.child.Nodes / l.child.parents; !isDecided(n.Values[i]) {
					n.Values[i] = book.Won - min(slices.Max(l.child.Values), book.Won)
				}
			}
		}
	}
}

func isDecided(v book.Value) bool { return v == book.Lost || v == book.Won }

func (t *tree) write(w io.Writer) error {
	t.carryBack()
	entries := make(map[game.Position]*book.Entry, len(t.nodes))
	for p, n := range t.nodes {
		entries[p] = &n.Entry
	}
	return book.Write(w, t.root, entries)
}
