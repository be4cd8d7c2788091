package protocol

import (
	"errors"
	"strconv"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// answerQuery always gives a response, as the other end waits for one. A refused
// position is a game that has ended with no result, so that a manager moves on.
func (s *ugiSession) answerQuery(args []string) {
	status, known := s.position.Status(), !s.positionRefused
	if !known {
		status = game.Ongoing
		s.sayError(errNoPosition)
	}
	response := "none"
	switch strings.ToLower(strings.Join(args, " ")) {
	case "p1turn":
		response = strconv.FormatBool(known && s.position.ToMove() == game.X)
	case "p2turn":
		response = strconv.FormatBool(known && s.position.ToMove() == game.O)
	case "gameover":
		response = strconv.FormatBool(!known || status != game.Ongoing)
	case "result":
		response = [...]string{game.Ongoing: "none", game.XWon: "p1win", game.OWon: "p2win", game.Drawn: "draw"}[status]
	default:
		s.sayError(errors.New("query takes p1turn, p2turn, gameover or result"))
	}
	s.say("response %s", response)
}
