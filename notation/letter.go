package notation

// letter has a letter for the board and a digit for the cell: e3. UGN files use it.
var letter = format{name: "letter", moves: boardCellMoves(fromA, "", from1), typicalTag: "PlayerX"}

// boardWonSign follows a letter move that wins its board, and is no praise there.
const boardWonSign = "!"
