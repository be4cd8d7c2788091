package play

import (
	"fmt"
	"slices"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/internal/sys/atomicfile"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

// record returns the game's text, with the comments and other tags that it came with.
func (s *Session) record() string {
	var names [2]string
	names[s.Person], names[s.Person.Other()] = "You", fmt.Sprintf("uttt-analyze, strength %d", s.Opponent.Strength)
	record := s.Game
	record.Result = notation.ResultOf(s.status())
	record.Tags = []notation.Tag{{Name: "X", Value: names[0]}, {Name: "O", Value: names[1]}, {Name: "Result", Value: record.Result}}
	if s.resigned {
		record.Tags = append(record.Tags, notation.Tag{Name: "Termination", Value: "resignation"})
	}
	for _, tag := range s.Game.Tags {
		if !slices.Contains([]string{"x", "o", "result", "termination"}, strings.ToLower(tag.Name)) {
			record.Tags = append(record.Tags, tag)
		}
	}
	return notation.Native.FormatGame(record)
}

// autosave lets a game outlive a closed terminal. A pipe or a device cannot be
// rewritten, so it gets the game only at the end.
func (s *Session) autosave() {
	s.changed = true
	if atomicfile.IsStream(s.File.path) {
		return
	}
	err := s.File.write(s.record())
	if err != nil && s.saveErr == nil {
		s.say("%s", s.Style.Bad(render.Safe(fmt.Sprintf("The game is not being saved (%v). Type save and another file name.", err))))
	}
	s.saveErr = err
}

func (s *Session) saveAs(typed string) (err error) {
	file := s.File
	if path := strings.Trim(typed, `"'`); path != "" && path != file.path {
		if file, err = NewFile(path); err != nil {
			return fmt.Errorf("%w: choose another name", err)
		}
	}
	if err := file.write(s.record()); err != nil {
		return err
	}
	s.File, s.changed, s.saveErr = file, true, nil
	s.say("Saved as %s.", render.Safe(file.path))
	return nil
}

// finish saves the game, or else prints it so that it is not lost.
func (s *Session) finish() error {
	if !s.changed {
		return nil
	}
	if err := s.File.write(s.record()); err != nil {
		fmt.Fprint(s.Output, "\n", s.record())
		return err
	}
	path := render.Safe(s.File.path)
	if strings.Contains(path, " ") {
		path = `"` + path + `"`
	}
	s.say("The game is saved. Review it with: uttt-analyze annotate %s", path)
	return nil
}
