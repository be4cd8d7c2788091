package race

import (
	"compress/gzip"
	"encoding/gob"
	"errors"
	"io"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// checkpoint is the costly part of the table. It is a cache, not a stored
// format: keys may change between releases, which Sample shows.
type checkpoint struct {
	Sample  game.Key
	Entries []entry
}

func sampleKey() game.Key {
	// revision changes with what an entry means.
	const revision = 2
	p := game.Start(game.Original)
	p.Play(game.NewMove(0, 1))
	return p.Key().Xor(game.Key{Check: revision})
}

// Save writes what a later run needs to go on from here.
func (r *Race) Save(w io.Writer) error {
	const leastWork = 8 // 128 nodes
	saved := checkpoint{Sample: sampleKey()}
	for i := range r.table.Items {
		for _, e := range r.table.Items[i] {
			if e.Work >= leastWork {
				saved.Entries = append(saved.Entries, e)
			}
		}
	}
	packed := gzip.NewWriter(w)
	return errors.Join(gob.NewEncoder(packed).Encode(saved), packed.Close())
}

// Restore reads what Save wrote, into a table of any size. It takes nothing from a damaged file.
func (r *Race) Restore(from io.Reader) error {
	packed, err := gzip.NewReader(from)
	if err != nil {
		return err
	}
	var saved checkpoint
	if err := gob.NewDecoder(packed).Decode(&saved); err != nil {
		return err
	}
	// The checksum is tested at the end of the stream.
	if _, err := io.ReadAll(packed); err != nil {
		return err
	}
	if saved.Sample != sampleKey() {
		return errors.New("it was written by another release")
	}
	for _, e := range saved.Entries {
		r.table.keep(e)
	}
	return nil
}
