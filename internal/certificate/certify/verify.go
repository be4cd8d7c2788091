package certify

import (
	"context"
	"fmt"
	"io"

	"github.com/uttt-analyze/uttt-analyze/internal/certificate/verify"
	"github.com/uttt-analyze/uttt-analyze/internal/input"
	"github.com/uttt-analyze/uttt-analyze/internal/sys/textio"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// Verify checks a certificate's file.
func Verify(ctx context.Context, files *input.Reader, name string) (*Claim, error) {
	claim, err := readFile(ctx, files, name, verify.Check)
	if err != nil {
		return nil, err
	}
	position, err := notation.ParsePosition(claim.Position)
	if err != nil {
		return nil, fmt.Errorf("%s%w", input.Place(name, 2), err)
	}
	result := map[string]solver.Result{"win": solver.Win, "draw": solver.Draw, "loss": solver.Loss}[claim.Result]
	return &Claim{verb: "Verified", file: name, position: position, result: result, plies: claim.Plies, lines: claim.Lines}, nil
}

// readFile gives read the file's text, and names the file in an error.
func readFile[T any](ctx context.Context, files *input.Reader, name string, read func(io.Reader) (T, error)) (value T, err error) {
	file, err := files.Open(name)
	if err != nil {
		return value, err
	}
	defer file.Close()
	if value, err = read(TextOf(ctx, file)); err != nil {
		err = fmt.Errorf("%s%w", input.Place(name, 0), err)
	}
	return value, err
}

// TextOf decodes a certificate's file, until the context ends.
func TextOf(ctx context.Context, file io.Reader) io.Reader {
	return textio.NewReader(readerUntil{ctx, file})
}

type readerUntil struct {
	ctx    context.Context
	source io.Reader
}

func (r readerUntil) Read(data []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.source.Read(data)
}
