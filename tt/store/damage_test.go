package store

import (
	"bytes"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// filledDir returns a store with 200 entries in a segment and 50 in the journal.
func filledDir(t *testing.T) (string, []Entry) {
	t.Helper()
	dir, entries := t.TempDir(), samples(0, 250)
	f := open(t, dir).saveAll(entries[:200])
	f.compact()
	f.saveAll(entries[200:]).finish()
	return dir, entries
}

// harm is a way to damage a file. It returns what is left, and the most entries
// that this may cost.
type harm func(random *rand.Rand, data []byte) (left []byte, mayLose int)

func flipAt(data []byte, at int, random *rand.Rand) ([]byte, int) {
	data[at] ^= 1 << random.IntN(8)
	return data, 1
}

var harms = map[string]harm{
	"flip": func(random *rand.Rand, data []byte) ([]byte, int) {
		return flipAt(data, random.IntN(len(data)), random)
	},
	"flip near the end": func(random *rand.Rand, data []byte) ([]byte, int) {
		return flipAt(data, len(data)-1-random.IntN(min(len(data), 24)), random)
	},
	"zeros": func(random *rand.Rand, data []byte) ([]byte, int) {
		at := random.IntN(len(data))
		clear(data[at:min(at+256, len(data))])
		return data, 8
	},
	"cut": func(random *rand.Rand, data []byte) ([]byte, int) {
		keep := random.IntN(len(data))
		return data[:keep], 1 + bytes.Count(data[keep:], []byte(recordMagic))
	},
	"noise": func(random *rand.Rand, data []byte) ([]byte, int) {
		for i := range data {
			data[i] = byte(random.Uint32())
		}
		return data, 200
	},
}

func TestDamageGivesNoWrongAnswerAndRepairSavesTheRest(t *testing.T) {
	original, entries := filledDir(t)
	files := contents(t, original)
	delete(files, lockName)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		for kind, apply := range harms {
			t.Run(filepath.Base(name)+"/"+kind, func(t *testing.T) {
				for seed := range uint64(scaled(1, 25)) {
					left, mayLose := apply(rand.New(rand.NewPCG(seed, uint64(len(kind)))), bytes.Clone(files[name]))
					dir := copyOf(t, original)
					must(t, os.WriteFile(filepath.Join(dir, name), left, 0o600))
					if _, err := readMarker(dir); err == nil { // A flipped digit makes a newer store.
						wantRecovery(t, dir, entries, name, mayLose)
					}
				}
			})
		}
	}
}

func wantRecovery(t *testing.T, dir string, entries []Entry, damaged string, mayLose int) {
	t.Helper()
	f := open(t, dir)
	found := f.count(entries)
	stats, damage := f.check()
	// A journal cut between two records is a shorter journal, and a sound one.
	if found < len(entries) && (damaged != journalName || len(damage) > 0) {
		f.wantWarning(filepath.FromSlash(damaged))
		if len(damage) == 0 || damage[0].File != filepath.FromSlash(damaged) {
			t.Fatalf("the check names %v, want %s", damage, damaged)
		}
	}
	if dropped := f.compact(); len(dropped) != len(damage) {
		t.Fatalf("the check found %v, and the repair %v", damage, dropped)
	}
	must(t, f.Close())

	f = open(t, dir)
	if saved := f.count(entries); saved < len(entries)-mayLose || saved != stats.Proofs {
		t.Fatalf("%d of %d entries are left, and the check promised %d", saved, len(entries), stats.Proofs)
	}
	f.wantSound()
	f.finish()
}

func tableOf(t *testing.T, dir string) string {
	t.Helper()
	tables, err := filepath.Glob(filepath.Join(dir, segmentPrefix+"*", "*.sst"))
	if err != nil || len(tables) != 1 {
		t.Fatal(tables, err)
	}
	return tables[0]
}

// Badger trusts the lengths that close each block and table before any checksum.
func TestEveryByteOfATableCanBeFlipped(t *testing.T) {
	dir, entries := t.TempDir(), samples(0, scaled(3, 60))
	f := open(t, dir).saveAll(entries)
	f.compact()
	f.finish()
	path := tableOf(t, dir)
	data, err := os.ReadFile(path)
	must(t, err)
	for at := range data {
		flipped := bytes.Clone(data)
		flipped[at] ^= 0x81
		must(t, os.WriteFile(path, flipped, 0o600))
		f := open(t, dir)
		found := f.count(entries)
		if stats, damage := f.check(); stats.Proofs < len(entries)-1 || found < len(entries) && len(damage) == 0 {
			t.Fatalf("byte %d: %d found, %d intact, damage %v", at, found, stats.Proofs, damage)
		}
		must(t, f.Close())
	}
}

func TestAMissingTableIsNamed(t *testing.T) {
	dir, entries := filledDir(t)
	must(t, os.Remove(tableOf(t, dir)))
	f := open(t, dir)
	f.wantWarning(".sst: the file is missing")
	f.wantAll(entries[200:])
}

func TestATableCutShortWhileOpenIsAMiss(t *testing.T) {
	dir, entries := filledDir(t)
	f := open(t, dir)
	if err := os.Truncate(tableOf(t, dir), 0); err != nil {
		t.Skip("this system protects mapped files:", err)
	}
	if found := f.count(entries); found != 50 {
		t.Errorf("found %d entries, want the journal's 50", found)
	}
	f.wantWarning("is damaged")
}

func TestSavesAfterATornJournalAreKept(t *testing.T) {
	dir, entries := filledDir(t)
	must(t, writeFile(filepath.Join(dir, journalName), []byte(recordMagic+"\x00\x30half")))
	more := samples(250, 260)
	must(t, open(t, dir).saveAll(more).Close())
	open(t, dir).wantAll(append(entries, more...))
}

func TestRepairStopsAtEntriesOfANewerFormat(t *testing.T) {
	dir, _ := filledDir(t)
	must(t, writeFile(filepath.Join(dir, journalName), newRecord(bytes.Repeat([]byte{formatVersion + 1}, proofKeySize), nil)))
	if _, err := open(t, dir).Compact(t.Context()); err == nil || !strings.Contains(err.Error(), "newer version") {
		t.Errorf("got %v", err)
	}
}

func FuzzRecord(f *testing.F) {
	entry := sample(0)
	r, _ := canonicalProof(entry.Position, entry.Proof)
	f.Add(append(bytes.Clone(r.key()), r.value()...))
	start := game.Start(game.Standard)
	f.Add(append(estimateKey(&start, 1), 9, 9, 9, 0))
	f.Fuzz(func(t *testing.T, body []byte) {
		r, _ := newScanner(bytes.NewReader(newRecord(body, nil))).next()
		if r == nil || r.validate() != nil {
			return
		}
		if merged, ok := combine(r, r); !ok || merged.validate() != nil {
			t.Errorf("%x does not merge with itself", r)
		}
	})
}
