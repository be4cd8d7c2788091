package compact

import "github.com/uttt-analyze/uttt-analyze/game"

// spoilable is two sets of boards, as one side sees them: those in which it has
// a mark that blocks all the opponent's lines, and those in which the opponent has.
type spoilable uint32

const firstOfBothSets spoilable = 1 | 1<<16

func (s spoilable) mine() game.Mask   { return game.Mask(s) }
func (s spoilable) turned() spoilable { return s<<16 | s>>16 }

// view is all that one side sees of the big board.
type view struct {
	bigBoard
	spoilable spoilable
}

func (v view) with(board int, s small) view {
	return view{v.bigBoard.with(board, s), v.spoilable&^(firstOfBothSets<<(board&15)) | s.spoilable()<<(board&15)}
}

func (v view) turned() view { return view{v.bigBoard.turned(), v.spoilable.turned()} }
