package main

import (
	"bytes"
	"io"
	"path/filepath"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/certificate"
	"github.com/uttt-analyze/uttt-analyze/internal/certificate/verify"
	"github.com/uttt-analyze/uttt-analyze/internal/sys/atomicfile"
)

func (s *study) certificatePath(name string) string { return filepath.Join(s.dir, name+".cert") }

// certify reports X's win only once its certificate has verified.
func (s *study) certify(name string, o opening, players certificate.Players) error {
	cert, err := certificate.Build(s.ctx, o.position, certificate.WinFor(game.X, &o.position), players)
	if err != nil {
		return err
	}
	path := s.certificatePath(name)
	return atomicfile.Write(path, func(w io.Writer) error {
		var text bytes.Buffer
		if err := cert.Write(io.MultiWriter(w, &text)); err != nil {
			return err
		}
		claim, err := verify.Check(&text)
		if err == nil {
			s.reportf("X wins by ply %d after %v: %s", len(o.moves)+claim.Plies, o.moves, path)
		}
		return err
	})
}
