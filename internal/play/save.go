package play

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/internal/sys/atomicfile"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

func (s *Session) record() notation.Game {
	var names [2]string
	names[s.Person], names[s.Person.Other()] = "You", fmt.Sprintf("uttt-analyze, strength %d", s.Opponent.Strength)
	result := notation.ResultOf(s.status())
	tags := []notation.Tag{{Name: "X", Value: names[0]}, {Name: "O", Value: names[1]}, {Name: "Result", Value: result}}
	if s.resigned {
		tags = append(tags, notation.Tag{Name: "Termination", Value: "resignation"})
	}
	return notation.Game{Tags: tags, Start: s.Start, Variation: notation.NewVariation(s.Moves), Result: result}
}

func (s *Session) write(path string) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := io.WriteString(w, notation.Native.FormatGame(s.record()))
		return err
	})
}

// autosave lets a game outlive a closed terminal. A pipe or a device cannot be
// rewritten, so it gets the game only at the end.
func (s *Session) autosave() {
	s.changed = true
	if atomicfile.IsStream(s.Path) {
		return
	}
	err := s.write(s.Path)
	if err != nil && s.saveErr == nil {
		s.say("%s", s.Style.Bad(render.Safe(fmt.Sprintf("The game is not being saved (%v). Type save and another file name.", err))))
	}
	s.saveErr = err
}

func (s *Session) saveAs(typed string) error {
	path := cmp.Or(strings.Trim(typed, `"'`), s.Path)
	if _, err := os.Lstat(path); err == nil && path != s.Path {
		return fmt.Errorf("%s exists: choose another name", path)
	}
	if err := s.write(path); err != nil {
		return err
	}
	s.Path, s.changed, s.saveErr = path, true, nil
	s.say("Saved as %s.", render.Safe(path))
	return nil
}

// finish saves the game, or else prints it so that it is not lost.
func (s *Session) finish() error {
	if !s.changed {
		return nil
	}
	if err := s.write(s.Path); err != nil {
		fmt.Fprint(s.Output, "\n", notation.Native.FormatGame(s.record()))
		return err
	}
	path := render.Safe(s.Path)
	if strings.Contains(path, " ") {
		path = `"` + path + `"`
	}
	s.say("The game is saved. Review it with: uttt-analyze annotate %s", path)
	return nil
}
