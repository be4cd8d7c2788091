package store

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"sync"
	"testing"

	"github.com/dgraph-io/badger/v4"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/variation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

func TestEveryMirrorImageAnswersAtEveryStage(t *testing.T) {
	dir, entries := t.TempDir(), samples(0, 50)
	wantMirrors := func(f *fixture) {
		t.Helper()
		for n, entry := range entries {
			for s := range game.Symmetries {
				image, proof := entry.Position.Transform(s), entry.Proof
				proof.Line = variation.Transform(proof.Line, s)
				f.wantAll([]Entry{{image, proof}})
				want := sampleEstimate(n, 9)
				want.Moves[0].Line = proof.Line
				if got, _ := f.Estimate(image, 7); !reflect.DeepEqual(got, want) {
					t.Fatalf("estimate %d in symmetry %d: got %v, want %v", n, s, got, want)
				}
			}
		}
	}
	f := open(t, dir).saveAll(entries)
	for n, entry := range entries {
		f.SaveEstimate(entry.Position, 7, sampleEstimate(n, 9))
	}
	wantMirrors(f)
	f.finish()

	f = open(t, dir)
	wantMirrors(f)
	f.compact()
	wantMirrors(f)
	if stats := f.wantSound(); stats.Proofs != 50 || stats.Estimates != 50 || stats.Bytes == 0 {
		t.Errorf("stats: %+v", stats)
	}
	f.finish()
}

func TestRulesTurnAndForcedBoardAreInTheKey(t *testing.T) {
	entry := sample(0)
	f := open(t, t.TempDir()).saveAll([]Entry{entry})
	for name, change := range map[string]func(*game.Setup){
		"rules":  func(s *game.Setup) { s.Rules = game.OriginalBoth },
		"turn":   func(s *game.Setup) { s.ToMove = s.ToMove.Other() },
		"forced": func(s *game.Setup) { s.Forced = game.Free },
	} {
		setup := entry.Position.Setup()
		change(&setup)
		other, err := setup.Position()
		must(t, err)
		if _, found := f.Proof(other); found {
			t.Errorf("a proof answers for another %s", name)
		}
	}
}

func TestBoundsMergeAcrossSegmentsAndJournal(t *testing.T) {
	p, line := sample(0).Position, sample(0).Proof.Line
	f := open(t, t.TempDir())
	f.SaveProof(p, solver.Proof{Bounds: solver.Bounds{Lower: 0, Upper: 100}, Line: line[:1], Nodes: 900})
	f.compact()
	f.SaveProof(p, solver.Proof{Bounds: solver.Bounds{Lower: -100, Upper: 0}, Nodes: 20})
	f.SaveProof(p, solver.Proof{Bounds: solver.Unbounded()})
	want := []Entry{{p, solver.Proof{Bounds: exactly(0), Line: line[:1], Nodes: 900}}}
	f.wantAll(want)
	f.compact()
	f.wantAll(want)
	f.finish()
}

func TestEstimatesKeepTheDeepestAndAreNeverProofs(t *testing.T) {
	p, f := sample(0).Position, open(t, t.TempDir())
	for _, depth := range []int{8, 12, 10} {
		f.SaveEstimate(p, 1, sampleEstimate(0, depth))
	}
	if got, _ := f.Estimate(p, 1); got.Depth != 12 {
		t.Errorf("depth %d, want 12", got.Depth)
	}
	if _, found := f.Estimate(p, 2); found {
		t.Error("an estimate answers for another evaluator")
	}
	if _, found := f.Proof(p); found {
		t.Error("an estimate answers as a proof")
	}
}

func TestContradictingProofsAreBothWithdrawn(t *testing.T) {
	entries := samples(0, 2)
	f := open(t, t.TempDir()).saveAll(entries)
	f.compact()
	f.SaveProof(entries[0].Position, solver.Proof{Bounds: exactly(0)})
	f.wantWarning("contradict each other: win in 21 plies against draw")
	if _, found := f.Proof(entries[0].Position); found {
		t.Error("a contradicted proof is given out")
	}
	if _, damage := f.check(); len(damage) != 1 || damage[0].Position == nil {
		t.Errorf("damage: %v", damage)
	}
	f.compact()
	if stats := f.wantSound(); stats.Proofs != 1 || f.count(entries) != 1 {
		t.Errorf("after repair: %+v", stats)
	}
}

// winInOne returns a position and the move that wins it.
func winInOne(t *testing.T) (game.Position, game.Move) {
	t.Helper()
	setup := game.Setup{Forced: 2}
	setup.Marks[0][game.X], setup.Marks[1][game.X], setup.Marks[2][game.X] = 0b111, 0b111, 0b011
	p, err := setup.Position()
	must(t, err)
	return p, game.NewMove(2, 2)
}

func TestProofsThatDoNotFitAreRefused(t *testing.T) {
	p, win := winInOne(t)
	for name, proof := range map[string]solver.Proof{
		"crossed bounds":   {Bounds: solver.Bounds{Lower: 90, Upper: 0}},
		"off the scale":    {Bounds: exactly(5)},
		"illegal move":     {Bounds: solver.Unbounded(), Line: []game.Move{game.NewMove(4, 4)}},
		"no such cell":     {Bounds: solver.Unbounded(), Line: []game.Move{game.NoMove}},
		"past the end":     {Bounds: exactly(solver.WinIn(1)), Line: []game.Move{win, game.NewMove(3, 3)}},
		"wrong length":     {Bounds: exactly(solver.WinIn(3)), Line: []game.Move{win}},
		"wins with no win": {Bounds: solver.Bounds{Lower: -100, Upper: 0}, Line: []game.Move{win}},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			f := open(t, dir)
			f.SaveProof(p, proof)
			f.wantWarning("refused a proof")
			if _, err := FromProofs("list", []Entry{{p, proof}}); err == nil {
				t.Error("it can be imported")
			}
			// The same with a right checksum, as a faulty writer would leave it.
			canonical, symmetry := p.Canonical()
			proof.Line = variation.Transform(proof.Line, symmetry)
			must(t, writeFile(filepath.Join(dir, journalName), proofRecord(proofKey(&canonical), proof)))
			f = open(t, dir)
			if _, found := f.Proof(p); found {
				t.Error("it is given out")
			}
			f.wantWarning("is damaged")
		})
	}
	good := []Entry{{p, solver.Proof{Bounds: exactly(solver.WinIn(1)), Line: []game.Move{win}}}}
	open(t, t.TempDir()).saveAll(good).wantAll(good)
}

func TestOtherDirectoriesAreLeftUntouched(t *testing.T) {
	for name, c := range map[string]struct {
		file, text string
		want       error
	}{
		"newer":          {markerName, "uttt-analyze store 2\nand more\n", ErrNewer},
		"someone else's": {"thesis.txt", "Chapter 1", ErrForeign},
		"our file name":  {journalName, "Dear diary", ErrForeign},
	} {
		dir := t.TempDir()
		must(t, os.WriteFile(filepath.Join(dir, c.file), []byte(c.text), 0o600))
		before := contents(t, dir)
		if _, err := Open(dir, Options{}); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
		if !reflect.DeepEqual(before, contents(t, dir)) {
			t.Errorf("%s: the directory changed", name)
		}
		if _, err := Open(filepath.Join(dir, c.file, "below"), Options{}); err == nil {
			t.Errorf("%s: a store opens below a file", name)
		}
	}
}

func TestSavesStayInMemoryUntilTheJournalCanBeWritten(t *testing.T) {
	dir, entries := t.TempDir(), samples(0, 10)
	f := open(t, dir)
	obstacle := filepath.Join(dir, journalName)
	must(t, os.Mkdir(obstacle, 0o700))
	if f.saveAll(entries).flush() == nil {
		t.Fatal("the journal was written")
	}
	f.wantWarning("cannot be written")
	f.wantAll(entries)
	must(t, os.Remove(obstacle))
	must(t, f.Close())
	open(t, dir).wantAll(entries)
}

func TestLimitDropsTheCheapestFirst(t *testing.T) {
	const limit = 100 << 10
	dir, entries := t.TempDir(), samples(0, 2000)
	costlyFirst := slices.Clone(entries)
	slices.Reverse(costlyFirst)
	for batch := range slices.Chunk(costlyFirst, 500) {
		must(t, openLimited(t, dir, limit).saveAll(batch).Close())
		size := 0
		for _, data := range contents(t, dir) {
			size += len(data)
		}
		if size > limit {
			t.Fatalf("%d bytes, over the limit of %d", size, limit)
		}
	}
	f := openLimited(t, dir, limit)
	f.compact()
	kept := f.count(entries)
	if kept < 800 || kept == len(entries) {
		t.Fatalf("kept %d entries", kept)
	}
	f.wantAll(costlyFirst[:kept])
}

func TestOpenStoresSeeEachOtherThroughMerges(t *testing.T) {
	dir, entries := t.TempDir(), samples(0, 1200)
	reader := open(t, dir)
	var writers sync.WaitGroup
	for share := range slices.Chunk(entries, 300) {
		f := open(t, dir)
		writers.Go(func() {
			for batch := range slices.Chunk(share, 150) {
				damage, err := f.saveAll(batch).Compact(t.Context())
				if err = errors.Join(err, reader.refresh()); err != nil || len(damage) > 0 {
					t.Error(err, damage)
				}
				for _, entry := range batch {
					if _, found := reader.Proof(entry.Position); !found {
						t.Error("a saved proof went out of sight")
					}
				}
			}
		})
	}
	writers.Wait()
	reader.wantAll(entries)
	reader.finish()
}

func TestSavingAndReadingDoNotWaitForAMerge(t *testing.T) {
	dir, entries := t.TempDir(), samples(0, 20)
	merging := open(t, dir).saveAll(entries[:10])
	merging.compact()
	must(t, merging.whileLocked(t.Context(), func() error {
		open(t, dir).saveAll(entries[10:]).finish()
		open(t, dir).wantAll(entries)
		return nil
	}))
}

// What Open reads whole is the journal, and what it opens one by one is the segments.
func TestShortRunsLeaveLittleForOpenToDo(t *testing.T) {
	if testing.Short() {
		t.Skip("a hundred runs")
	}
	dir, runs, perRun := t.TempDir(), scaled(100, 2000), scaled(150, 20)
	for run := range runs {
		open(t, dir).saveAll(samples(run*perRun, (run+1)*perRun)).finish()
	}
	f := open(t, dir)
	f.wantAll(samples(0, runs*perRun))
	must(t, f.Close())
	left, err := takeSnapshot(dir, nil, nil)
	must(t, err)
	defer left.close()
	if left.journalBytes > journalLimit || len(left.segments) == 0 || len(left.segments) > 4 {
		t.Errorf("a journal of %d bytes and %d segments", left.journalBytes, len(left.segments))
	}
}

func TestASegmentOfSeveralTablesIsABadgerDatabase(t *testing.T) {
	if testing.Short() {
		t.Skip("it writes several megabytes")
	}
	// Estimates of the largest size fill tables with few entries.
	const count = 3000
	start := game.Start(game.Original)
	estimate := solver.Estimate{Depth: 1}
	var line []game.Move
	for p := start; p.Status() == game.Ongoing; p.Play(line[len(line)-1]) {
		line = append(line, p.Moves()[len(line)%len(p.Moves())])
	}
	for range game.MaxPlies {
		estimate.Moves = append(estimate.Moves, solver.MoveEstimate{Line: line})
	}
	var records []record
	for evaluator := range uint64(count) {
		records = append(records, estimateRecord(estimateKey(&start, evaluator), estimate))
	}
	dir := t.TempDir()
	must(t, claim(dir))
	must(t, buildSegment(t.Context(), dir, sliceCursor(records)))
	f := open(t, dir)
	if stats := f.wantSound(); stats.Estimates != len(records) || stats.Bytes <= tableSize {
		t.Fatalf("stats: %+v", stats)
	}
	for evaluator := range uint64(count + 1) {
		if _, found := f.Estimate(start, evaluator); found != (evaluator < count) {
			t.Fatalf("estimate %d: found is %v", evaluator, found)
		}
	}
	f.finish()

	segments, err := list(dir, segmentPrefix)
	must(t, err)
	db, err := badger.Open(badger.DefaultOptions(filepath.Join(dir, segments[0])).
		WithLogger(nil).WithMemTableSize(8 << 20).WithValueLogFileSize(1 << 20))
	must(t, err)
	defer func() { must(t, db.Close()) }()
	must(t, db.View(func(txn *badger.Txn) error {
		_, err := txn.Get(records[count/2].key())
		return err
	}))
}

func TestAClosedStoreIsEmpty(t *testing.T) {
	entries := samples(0, 2)
	f := open(t, t.TempDir()).saveAll(entries[:1])
	f.compact()
	f.finish()
	if f.saveAll(entries).count(entries) != 0 {
		t.Error("a closed store answers")
	}
}
