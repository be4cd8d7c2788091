package game

import "context"

// Perft counts the move sequences of exactly depth plies. If the context ends
// first, it returns the context's error.
func Perft(ctx context.Context, p Position, depth int) (uint64, error) {
	count := p.perft(ctx, depth)
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	return count, nil
}

func (p *Position) perft(ctx context.Context, depth int) uint64 {
	const depthWorthACheck = 5
	switch {
	case depth <= 0:
		return 1
	case depth == 1:
		return uint64(p.moveCount())
	case depth == 2:
		return uint64(p.replyCount())
	case depth >= depthWorthACheck && ctx.Err() != nil:
		return 0
	}
	var count uint64
	for boards := p.Playable(); boards != 0; boards &= boards - 1 {
		board := boards.First()
		for cells := p.Empty(board); cells != 0; cells &= cells - 1 {
			next := *p
			next.Play(NewMove(board, cells.First()))
			count += next.perft(ctx, depth-1)
		}
	}
	return count
}

func (p *Position) room(boards Mask) int {
	count := 0
	for ; boards != 0; boards &= boards - 1 {
		count += p.Empty(boards.First()).Count()
	}
	return count
}

func (p *Position) moveCount() int { return p.room(p.Playable()) }

// replyCount counts sequences of two plies. Only a move that decides or fills
// its board has to be played: any other leaves the replies that the board it
// names has now, less its own cell.
func (p *Position) replyCount() int {
	count := 0
	for boards := p.Playable(); boards != 0; boards &= boards - 1 {
		board := boards.First()
		empty := p.Empty(board)
		closing := p.marks[board][p.toMove&1].Completions() & empty
		if empty&(empty-1) == 0 {
			closing = empty
		}
		quiet := empty &^ closing
		count += p.room(quiet &^ p.shut)
		if quiet.Has(board) {
			count--
		}
		if freeing := quiet & p.shut; freeing != 0 {
			count += freeing.Count() * (p.room(Full&^p.shut) - 1)
		}
		for ; closing != 0; closing &= closing - 1 {
			next := p.After(NewMove(board, closing.First()))
			count += next.moveCount()
		}
	}
	return count
}
