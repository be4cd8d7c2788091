package train

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/uttt-analyze/uttt-analyze/internal/sys/atomicfile"
)

// cached returns the items in a file of the work directory, and makes the file
// first if it is missing. Files appear whole or not at all, so a run that was
// stopped resumes by running again.
func cached[T any](path string, create func() ([]T, error)) ([]T, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		items, err := create()
		if err != nil {
			return nil, err
		}
		if data, err = binary.Append(nil, binary.LittleEndian, items); err != nil {
			return nil, err
		}
		return items, writeFile(path, data)
	} else if err != nil {
		return nil, err
	}
	size := binary.Size(new(T))
	if len(data)%size != 0 {
		return nil, fmt.Errorf("%s is damaged: delete it and run again", path)
	}
	items := make([]T, len(data)/size)
	return items, binary.Read(bytes.NewReader(data), binary.LittleEndian, items)
}

func writeFile(path string, data []byte) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}
