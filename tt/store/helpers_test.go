package store

import (
	"bufio"
	"bytes"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// sample returns the n-th of an endless series of distinct, well-formed entries.
// Their bounds are made up, which the store cannot tell. They cost n+1 nodes.
func sample(n int) Entry {
	random := rand.New(rand.NewPCG(1, uint64(n)))
	p := game.Start(game.Rules(n % len(game.AllRules())))
	entry := Entry{Proof: solver.Proof{Bounds: exactly(solver.WinIn(21 + 2*(n%20))), Nodes: uint64(n + 1)}}
	for ply := range 16 { // No game ends this early.
		moves := p.Moves()
		move := moves[random.IntN(len(moves))]
		if ply == 13 {
			entry.Position = p
		}
		if ply >= 13 {
			entry.Proof.Line = append(entry.Proof.Line, move)
		}
		p.Play(move)
	}
	return entry
}

func samples(from, to int) []Entry {
	var entries []Entry
	for n := from; n < to; n++ {
		entries = append(entries, sample(n))
	}
	return entries
}

func sampleEstimate(n, depth int) solver.Estimate {
	return solver.Estimate{Depth: depth, Nodes: 5000, Time: 3e9, Moves: []solver.MoveEstimate{{Line: sample(n).Proof.Line, Expected: 0.625}}}
}

func exactly(score solver.Score) solver.Bounds { return solver.Bounds{Lower: score, Upper: score} }

// fixture is an open store that notes its warnings.
type fixture struct {
	*Store
	t      testing.TB
	heardM sync.Mutex
	heard  []string
}

func open(t testing.TB, dir string) *fixture { return openLimited(t, dir, 0) }

func openLimited(t testing.TB, dir string, limit int64) *fixture {
	t.Helper()
	f := &fixture{t: t}
	var err error
	f.Store, err = Open(dir, Options{Limit: limit, Warn: func(err error) {
		f.heardM.Lock()
		defer f.heardM.Unlock()
		f.heard = append(f.heard, err.Error())
	}})
	must(t, err)
	t.Cleanup(func() { _ = f.Close() })
	return f
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (f *fixture) warned() string {
	f.heardM.Lock()
	defer f.heardM.Unlock()
	return strings.Join(f.heard, "\n")
}

func (f *fixture) wantWarning(part string) {
	f.t.Helper()
	if !strings.Contains(f.warned(), part) {
		f.t.Fatalf("no warning has %q; got %q", part, f.warned())
	}
}

// finish closes a store that should have had no trouble.
func (f *fixture) finish() {
	f.t.Helper()
	must(f.t, f.Close())
	if f.warned() != "" {
		f.t.Fatalf("unexpected warning: %s", f.warned())
	}
}

func (f *fixture) saveAll(entries []Entry) *fixture {
	for _, entry := range entries {
		f.SaveProof(entry.Position, entry.Proof)
	}
	return f
}

func (f *fixture) compact() []Damage {
	f.t.Helper()
	damage, err := f.Compact(f.t.Context())
	must(f.t, err)
	return damage
}

func (f *fixture) check() (Stats, []Damage) {
	f.t.Helper()
	stats, damage, err := f.Check(f.t.Context())
	must(f.t, err)
	return stats, damage
}

func (f *fixture) wantSound() Stats {
	f.t.Helper()
	stats, damage := f.check()
	if len(damage) > 0 {
		f.t.Fatalf("damage: %v", damage)
	}
	return stats
}

// count returns how many of the entries the store has, and fails on a wrong answer.
func (f *fixture) count(entries []Entry) int {
	f.t.Helper()
	found := 0
	for _, entry := range entries {
		if proof, ok := f.Proof(entry.Position); ok {
			if found++; !reflect.DeepEqual(proof, entry.Proof) {
				f.t.Fatalf("got %+v, want %+v", proof, entry.Proof)
			}
		}
	}
	return found
}

func (f *fixture) wantAll(entries []Entry) {
	f.t.Helper()
	if found := f.count(entries); found != len(entries) {
		f.t.Fatalf("found %d of %d entries; warnings: %q", found, len(entries), f.warned())
	}
}

func (f *fixture) export() []byte {
	f.t.Helper()
	var data bytes.Buffer
	_, err := f.Export(f.t.Context(), &data)
	must(f.t, err)
	return data.Bytes()
}

func (f *fixture) importExports(exports ...[]byte) (Imported, error) {
	var sources []Source
	for _, data := range exports {
		source, err := FromExport("backup", bufio.NewReader(bytes.NewReader(data)))
		if err != nil {
			return Imported{}, err
		}
		sources = append(sources, source)
	}
	return f.Import(f.t.Context(), sources...)
}

func (f *fixture) importProofs(entries []Entry) (Imported, error) {
	source, err := FromProofs("proofs", entries)
	must(f.t, err)
	return f.Import(f.t.Context(), source)
}

// contents returns every file under dir, by its path within dir.
func contents(t testing.TB, dir string) map[string][]byte {
	t.Helper()
	files := map[string][]byte{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name], err = os.ReadFile(filepath.Join(dir, name))
		}
		return err
	}))
	return files
}

func copyOf(t testing.TB, dir string) string {
	t.Helper()
	copied := t.TempDir()
	must(t, os.CopyFS(copied, os.DirFS(dir)))
	return copied
}

// scaled returns the small count, or the full one under "make store-stress".
func scaled(small, full int) int {
	if os.Getenv("UTTT_STORE_STRESS") != "" {
		return full
	}
	return small
}

// restoreFiles lets a test change the file layer. Call it before opening a store.
func restoreFiles(t *testing.T) {
	before := files
	t.Cleanup(func() { files = before })
}

func writeState(w io.Writer, _ int64) error {
	_, err := io.WriteString(w, "state")
	return err
}
