package game

import "math/rand/v2"

// Key is a 128-bit Zobrist hash. One half chooses a table slot and the other
// checks the hit, so no bit does both jobs. Keys may change between releases.
type Key struct {
	Slot, Check uint64
}

// Xor combines two keys.
func (k Key) Xor(other Key) Key { return Key{k.Slot ^ other.Slot, k.Check ^ other.Check} }

// Key hashes all that bears on the rest of the game, rules and forced board
// included. It leaves out whose marks fill a decided board, so positions that
// differ only there share a key.
func (p *Position) Key() Key { return p.key }

// filled indexes the keys of taken cells in a decided board that still has room.
const filled = 2

var (
	cellKeys  [3][256]Key // by X, O or filled, then by Move
	ownerKeys [3][9]Key   // by X, O or tied
	turnKeys  [16]Key     // by forced board; Free is last
	rulesKeys [len(ruleNames)]Key
	sideKey   = fillKeys()
)

func fillKeys() Key {
	random := rand.NewPCG(0x757474742d6b6579, 0x7a6f627269737421)
	fill := func(keys []Key) {
		for i := range keys {
			keys[i] = Key{random.Uint64(), random.Uint64()}
		}
	}
	for i := range cellKeys {
		fill(cellKeys[i][:])
		fill(ownerKeys[i][:])
	}
	fill(turnKeys[:])
	fill(rulesKeys[:])
	return Key{random.Uint64(), random.Uint64()}
}

func cellsKey(keys *[256]Key, board int, cells Mask) Key {
	var key Key
	for ; cells != 0; cells &= cells - 1 {
		key = key.Xor(keys[NewMove(board, cells.First())])
	}
	return key
}

func liveBoardKey(board int, s Side, mine, theirs Mask) Key {
	return cellsKey(&cellKeys[s&1], board, mine).Xor(cellsKey(&cellKeys[s&1^1], board, theirs))
}

func (p *Position) boardKey(board int) Key {
	if !p.decided.Has(board) {
		return liveBoardKey(board, X, p.marks[board][X], p.marks[board][O])
	}
	owner := 2
	if p.Won(X).Has(board) {
		owner = int(X)
	} else if p.Won(O).Has(board) {
		owner = int(O)
	}
	key := ownerKeys[owner][board]
	if !p.rules.ShutsWonBoards() {
		key = key.Xor(cellsKey(&cellKeys[filled], board, Full&^p.Empty(board)))
	}
	return key
}

func (p *Position) computeKey() Key {
	key := rulesKeys[p.rules].Xor(turnKeys[p.forced&15])
	if p.toMove == O {
		key = key.Xor(sideKey)
	}
	for board := range 9 {
		key = key.Xor(p.boardKey(board))
	}
	return key
}
