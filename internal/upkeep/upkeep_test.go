package upkeep

import (
	"context"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/input"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/reference"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/solvertest"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
	"github.com/uttt-analyze/uttt-analyze/tt/store"
)

const (
	certified = "xoxo.oooo/x....xxo./o.oxoooo./xxxox.ox./..x..oo.x/xoxx.ox../xoxoxxoxx/oox.o.xxx/x..o..oo. x 2 original"
	// noTime leaves every search unsettled, and ampleTime none.
	noTime, ampleTime = time.Nanosecond, time.Hour
)

func newKeeper(t *testing.T, limit time.Duration) *Keeper {
	t.Helper()
	s, err := store.Open(t.TempDir(), store.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return &Keeper{Store: s, Time: limit, Solver: func() (*solver.Solver, error) {
		return solver.New(solver.Options{Threads: 1, HashBytes: 4 << 20})
	}}
}

func exactly(score solver.Score, nodes uint64) solver.Proof {
	return solver.Proof{Bounds: solver.Bounds{Lower: score, Upper: score}, Nodes: nodes}
}

func wantText(t *testing.T, r *Report, err error, parts ...string) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	for _, part := range parts {
		if !strings.Contains(r.Text(), part) {
			t.Errorf("the report lacks %q:\n%s", part, r.Text())
		}
	}
}

// family is a store in which a false record has spread up and down a game, beside
// a true record of a later position, and a false one under other rules.
type family map[string]game.Position

func newFamily(k *Keeper) family {
	random := rand.New(rand.NewPCG(4, 5))
	played := reference.Game(random, game.Original)
	for played[len(played)-2].Ply() < 68 {
		played = reference.Game(random, game.Original)
	}
	last := len(played) - 2
	f := family{
		"ancestor": played[last-7].Transform(3), "wrong": played[last-3], "child": played[last-2], "grandchild": played[last-1],
		"true": played[last], "stranger": reference.Endgame(random, game.Standard, 8),
	}
	for name, p := range f {
		if name == "true" {
			k.Store.SaveProof(p, exactly(solver.Score(reference.Minimax{}.Value(p)), 0))
		} else {
			k.Store.SaveProof(p, exactly(solver.WinIn(61), uint64(len(name))))
		}
	}
	return f
}

func (f family) wantLeft(t *testing.T, k *Keeper, want ...string) {
	t.Helper()
	left := slices.DeleteFunc(slices.Sorted(maps.Keys(f)), func(name string) bool { return len(k.Store.Claims(f[name])) == 0 })
	if !slices.Equal(left, want) {
		t.Errorf("%v are left, want %v", left, want)
	}
}

func TestForgetFollowsWhatARecordHasSpreadTo(t *testing.T) {
	for _, c := range []struct {
		limit   time.Duration
		related bool
		says    string
		left    []string
	}{
		{ampleTime, false, "Dropped 4 proofs", []string{"stranger", "true"}},
		{ampleTime, true, "Dropped 4 proofs", []string{"stranger", "true"}},
		{noTime, false, "Kept 4 entries", []string{"ancestor", "child", "grandchild", "stranger", "true"}},
		{noTime, true, "Dropped 5 proofs", []string{"stranger"}},
	} {
		k := newKeeper(t, c.limit)
		f := newFamily(k)
		r, err := k.Forget(t.Context(), f["wrong"], c.related)
		wantText(t, r, err, c.says)
		f.wantLeft(t, k, c.left...)
	}
}

func TestCheckProvesTheCheapestFirstAndRepairsOnlyWhenAsked(t *testing.T) {
	k := newKeeper(t, ampleTime)
	f := newFamily(k)
	r, err := k.Check(t.Context(), Check{Prove: true})
	wantText(t, r, err, "1 confirmed, 5 false, 0 not checked")
	at := func(name string) int {
		return strings.Index(r.Text(), notation.FormatPosition(pack(f[name]).position()))
	}
	if r.Failure == nil || at("child") < 0 || at("child") > at("stranger") {
		t.Errorf("%v:\n%s", r.Failure, r.Text())
	}
	k.Time = noTime
	r, err = k.Check(t.Context(), Check{Prove: true, Repair: true})
	wantText(t, r, err, "0 confirmed, 0 false, 6 not checked")
	k.Time = ampleTime
	r, err = k.Check(t.Context(), Check{Prove: true, Repair: true})
	wantText(t, r, err, "Repaired, keeping 1 entry")
	f.wantLeft(t, k, "true")
}

func TestAnInterruptedCheckReportsAndRefutesNothing(t *testing.T) {
	k := newKeeper(t, time.Minute)
	k.Store.SaveProof(game.Start(game.Standard), exactly(solver.WinIn(71), 1))
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	k.Show = func(text func() string) func() {
		if strings.Contains(text(), "0%  0 proved again") {
			time.AfterFunc(20*time.Millisecond, interrupt)
		}
		return func() {}
	}
	r, err := k.Check(ctx, Check{Prove: true, Repair: true})
	wantText(t, r, err, "0 false, 1 not checked")
	if ctx.Err() == nil {
		t.Error("no bar was shown")
	}
}

func TestWhatSearchesStoreIsConfirmed(t *testing.T) {
	k, random := newKeeper(t, 0), rand.New(rand.NewPCG(8, 1))
	engine := solvertest.New(t, solver.Options{Threads: 1, HashBytes: 4 << 20, Store: k.Store})
	for _, rules := range game.AllRules() {
		for goal := range solver.GoalMoveResults + 1 {
			//nolint:staticcheck // Keep stores what a quick search would not.
			engine.Keep(engine.Solve(t.Context(), reference.Endgame(random, rules, 18), solver.Request{Goal: goal}))
		}
	}
	r, err := k.Check(t.Context(), Check{Prove: true})
	wantText(t, r, err, " 0 false, 0 not checked")
	if strings.Contains(r.Text(), ": 0 confirmed") {
		t.Error("nothing was stored")
	}
}

func TestACertificateOverrulesWithoutASearch(t *testing.T) {
	root, err := notation.ParsePosition(certified)
	if err != nil {
		t.Fatal(err)
	}
	inner := root.After(game.NewMove(1, 2)) // The certificate's first move.
	for says, spoil := range map[string]func(*store.Store){
		"stored as draw, but testdata/true.cert proves loss in at most 10": func(s *store.Store) { s.SaveProof(inner, exactly(0, 1)) },
		"Also dropped 1 entry": func(s *store.Store) {
			s.SaveProof(root, exactly(0, 1))
			s.SaveProof(root.After(game.NewMove(1, 3)), exactly(0, 1))
		},
		"stored as win in 3, but also as win in 11": func(s *store.Store) {
			s.SaveProof(root, exactly(solver.WinIn(3), 1))
			s.SaveProof(root, exactly(solver.WinIn(11), 1))
		},
	} {
		k := newKeeper(t, noTime)
		spoil(k.Store)
		r, err := k.Import(t.Context(), &input.Reader{}, []string{"testdata/true.cert"})
		wantText(t, r, err, says)
		k.Time = ampleTime
		r, err = k.Check(t.Context(), Check{Prove: true})
		wantText(t, r, err, "1 confirmed, 0 false", "no damage")
	}
}
