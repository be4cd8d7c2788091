package tactics

import "github.com/uttt-analyze/uttt-analyze/game"

// Never is a number of plies that no game reaches.
const Never = 127

// MostPlies returns a limit on how long the game can go on.
func MostPlies(p *game.Position) int {
	plies := 0
	for boards := game.Full &^ p.Shut(); boards != 0; boards &= boards - 1 {
		plies += p.Empty(boards.First()).Count()
	}
	return plies
}

// WinsOnOwnMove reports whether the rules let a game be won only by its last mover.
func WinsOnOwnMove(rules game.Rules) bool { return rules == game.Original || rules == game.Standard }

// FewestPlies returns a number of plies that a forced win for the side takes at least, or
// Never. If the opponent is to move, the move holds the side to that; NoMove means that any does.
func FewestPlies(p *game.Position, s game.Side) (int, game.Move) {
	n := NeedsOf(p, s)
	plies, delay := n.PliesToLine(p, s), game.NoMove
	if p.Rules() == game.CodinGame && !CannotWin(p, s) {
		plies = min(plies, n.ToShutAll)
	}
	if marks := n.Lines.Fewest(); p.ToMove() != s && plies > 2*marks {
		delay = moveInto(p, game.Full&^(n.Lines.useful(marks, p.Claimed(s))|p.Shut()))
	}
	return min(max(plies, 1), Never), delay
}

// PliesToLine is LineNeeds.Plies for the position whose needs these are.
func (n Needs) PliesToLine(p *game.Position, s game.Side) int {
	sentTo := destinations(p)
	if p.ToMove() == s {
		// A free move with one board left is as good as forced.
		sentTo = p.Playable() * game.Mask(count(p.Playable().Count() == 1))
	}
	return n.Lines.Plies(p.ToMove() == s, p.Claimed(s), sentTo&^p.Shut())
}

// destinations returns boards that the side to move can send the opponent to, unless
// they are shut. It leaves out a move's own board, which the move might shut.
func destinations(p *game.Position) (to game.Mask) {
	for boards := p.Playable(); boards != 0; boards &= boards - 1 {
		to |= p.Empty(boards.First()) &^ (boards & -boards)
	}
	return to
}

// moveInto returns a move to one of the boards, which must be among the destinations.
func moveInto(p *game.Position, targets game.Mask) game.Move {
	for boards := p.Playable(); ; boards &= boards - 1 {
		if cells := p.Empty(boards.First()) &^ (boards & -boards) & targets; cells != 0 {
			return game.NewMove(boards.First(), cells.First())
		}
	}
}
