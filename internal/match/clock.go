package match

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"
)

// TimeControl gives each player a clock for the game. The zero value gives none.
type TimeControl struct {
	Base time.Duration
	// Increment is added after each move.
	Increment time.Duration
}

// ParseTimeControl reads BASE+INCREMENT or BASE alone, in seconds unless they have a unit.
func ParseTimeControl(text string) (TimeControl, error) {
	const longest = 24 * time.Hour
	parse := func(part string) (time.Duration, error) {
		if part = strings.TrimSpace(part); strings.Trim(part, "0123456789.") == "" {
			part += "s"
		}
		return time.ParseDuration(part)
	}
	baseText, incrementText, hasIncrement := strings.Cut(text, "+")
	if !hasIncrement {
		incrementText = "0"
	}
	base, baseErr := parse(baseText)
	increment, incrementErr := parse(incrementText)
	if cmp.Or(baseErr, incrementErr) != nil || base <= 0 || increment < 0 || max(base, increment) > longest {
		return TimeControl{}, errors.New("it must be the seconds for the game, then + and those added for each move, such as 10+0.1 or 1m+500ms, and at most a day")
	}
	return TimeControl{base, increment}, nil
}

// String returns the form of PGN's TimeControl tag, or "" if there are no clocks.
func (t TimeControl) String() string {
	if t.Base == 0 {
		return ""
	}
	return fmt.Sprintf("%g+%g", t.Base.Seconds(), t.Increment.Seconds())
}

// Clocks is the state of the clocks in a game.
type Clocks struct {
	// Left is by side, and negative for a player who lives on the grace.
	Left      [2]time.Duration
	Increment time.Duration
}

// ClockReader is a Player that can be told the clocks.
type ClockReader interface {
	// ReadClocks is called before each Move of a game with clocks.
	ReadClocks(Clocks)
}
