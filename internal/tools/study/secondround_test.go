package main

import (
	"bufio"
	"compress/bzip2"
	"flag"
	"os"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/internal/certificate/verify"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

var verifyAll = flag.Bool("verify", false, "check every line of the second round's certificates, and not just what they claim")

func TestEveryEndOfTheSecondRoundHasItsCertificate(t *testing.T) {
	ends := withoutMirrors(secondRoundEnds())
	if len(ends) != 2 {
		t.Fatalf("%d ends, of which the manual has two", len(ends))
	}
	for _, o := range ends {
		file, err := os.Open("../../../positions/opening/second-round/" + o.name() + ".cert.bz2")
		if err != nil {
			t.Fatal(err)
		}
		defer file.Close()
		text := bufio.NewReader(bzip2.NewReader(file))
		want := "uttt-certificate 1\nposition " + notation.FormatPosition(o.position) + "\nresult win "
		if head, _ := text.Peek(len(want)); string(head) != want {
			t.Errorf("%s starts with %q, and not %q", o.name(), head, want)
		}
		if *verifyAll {
			if _, err := verify.Check(text); err != nil {
				t.Errorf("%s: %v", o.name(), err)
			}
		}
	}
}

func TestOCanEndTheSecondRoundAfterAnyExchanges(t *testing.T) {
	eighth, count := unanswered[0], 0
	for left := range secondRoundCells(eighth).Count() + 1 {
		for _, skipped := range subsets(secondRoundCells(eighth), left) {
			o, p := afterSecondRound(eighth, skipped), start().position
			for _, move := range o.moves {
				if err := p.Check(move); err != nil {
					t.Fatalf("%v: %v", o.moves, err)
				}
				p.Play(move)
			}
			if count++; p.Ply() != 32-2*left || p.Playable().Count() < 7 {
				t.Errorf("%v gives X no free move at ply %d", o.moves, 32-2*left)
			}
		}
	}
	if count != 128 {
		t.Errorf("%d ways, want one for each set of seven exchanges", count)
	}
}
