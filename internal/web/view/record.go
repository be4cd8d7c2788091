package view

import (
	"errors"
	"fmt"
	"slices"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

// Record is a game with its variations. Browsers keep records between visits,
// and send them back to be reviewed or saved.
type Record struct {
	Title  string         `json:"title"`
	Tags   []notation.Tag `json:"tags,omitempty"`
	Result string         `json:"result,omitempty"`
	// Start is the first position in native notation, and Board the same spelt out.
	Start string `json:"start"`
	Rules string `json:"rules"`
	Board Board  `json:"board"`
	// Names holds X's and O's name for each square, unless the notation is native.
	Notation notation.Notation `json:"notation,omitempty"`
	Names    [][]string        `json:"names,omitempty"`
	Comments []string          `json:"comments,omitempty"`
	// Nodes lists each move after its parent, and a main move before its rivals.
	Nodes []Node `json:"nodes"`
}

// Node is a move of a Record.
type Node struct {
	// Parent counts the nodes from 1, with 0 for the start.
	Parent int    `json:"parent"`
	Step   Step   `json:"step"`
	Mark   string `json:"mark,omitempty"`
	// Before holds the comments that open a variation.
	Before   []string `json:"before,omitempty"`
	Comments []string `json:"comments,omitempty"`
}

// NewRecord spells out a game, with its moves named in a notation.
func NewRecord(g notation.Game, n notation.Notation) Record {
	r := Record{
		Tags: g.Tags, Result: g.Result, Comments: g.Comments, Nodes: []Node{},
		Start: notation.FormatPosition(g.Start), Rules: g.Start.Rules().String(), Board: NewBoard(g.Start),
	}
	if n != notation.Auto && n != notation.Native {
		r.Notation, r.Names = n, names(n)
	}
	r.addLine(0, g.Start, notation.Variation{Plies: g.Plies})
	return r
}

func names(n notation.Notation) [][]string {
	names := make([][]string, 2)
	for _, side := range []game.Side{game.X, game.O} {
		empty, _ := game.Setup{ToMove: side, Forced: game.Free}.Position() // An empty board is always valid.
		for _, move := range empty.Moves() {
			names[side] = append(names[side], n.FormatMove(empty, move))
		}
	}
	return names
}

func (r *Record) addLine(parent int, p game.Position, line notation.Variation) {
	before := line.Comments
	for _, ply := range line.Plies {
		r.Nodes = append(r.Nodes, Node{Parent: parent, Step: NewStep(p, ply.Move), Mark: ply.Mark, Before: before, Comments: ply.Comments})
		added := len(r.Nodes)
		for _, variation := range ply.Variations {
			r.addLine(parent, p, variation)
		}
		parent, before = added, nil
		p.Play(ply.Move)
	}
}

// ParseStart reads the Start of a record.
func ParseStart(text string) (game.Position, error) {
	item, err := notation.Parse(text, notation.Options{Notation: notation.Native})
	return item.Position(), err
}

// Game undoes NewRecord, from the given start. It believes nothing but the squares.
// A move that is not legal is left out with all that follows it; the error, which
// leaves the game usable, is that of the first such move.
func (r *Record) Game(start game.Position) (notation.Game, error) {
	t := tree{nodes: r.Nodes, children: make([][]int, len(r.Nodes)+1)}
	for i, node := range r.Nodes {
		if node.Parent < 0 || node.Parent > i || len(node.Step) == 0 {
			t.refused = errors.New("the tree of moves is damaged")
			break
		}
		t.children[node.Parent] = append(t.children[node.Parent], i+1)
	}
	main := t.line(t.children[0], start, 1)
	main.Comments = slices.Concat(r.Comments, main.Comments)
	return notation.Game{Tags: r.Tags, Start: start, Variation: main, Result: r.Result}, t.refused
}

type tree struct {
	nodes    []Node
	children [][]int
	refused  error
}

// line follows the first legal one of some rival moves, and makes variations of the rest.
func (t *tree) line(rivals []int, p game.Position, ply int) notation.Variation {
	var line notation.Variation
	for len(rivals) > 0 {
		node := t.nodes[rivals[0]-1]
		move, err := LegalMove(p, node.Step[0])
		if err != nil {
			if t.refused == nil {
				t.refused = fmt.Errorf("ply %d: %w", ply, err)
			}
			rivals = rivals[1:]
			continue
		}
		next := notation.Ply{Move: move, Mark: node.Mark, Comments: node.Comments}
		for i := 1; i < len(rivals); i++ {
			if variation := t.line(rivals[i:i+1], p, ply); len(variation.Plies) > 0 {
				next.Variations = append(next.Variations, variation)
			}
		}
		if len(line.Plies) == 0 {
			line.Comments = node.Before
		} else {
			next.Comments = slices.Concat(node.Before, next.Comments)
		}
		line.Plies = append(line.Plies, next)
		p.Play(move)
		rivals, ply = t.children[rivals[0]], ply+1
	}
	return line
}
