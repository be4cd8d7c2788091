package interrupt

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestTheLastMomentComesAtASecondSignalOrInTime(t *testing.T) {
	const patience = 4 * time.Second
	for second, want := range map[time.Duration]time.Duration{
		echo / 2:    patience + echo,
		time.Second: time.Second,
	} {
		synctest.Test(t, func(t *testing.T) {
			signals, began := make(chan os.Signal, 1), time.Now()
			time.AfterFunc(second, func() { signals <- os.Interrupt })
			if awaitLastMoment(signals, patience); time.Since(began) != want {
				t.Errorf("with a second signal after %s it took %s, want %s", second, time.Since(began), want)
			}
		})
	}
}

func TestABlockedWriteIsGivenUpOnlyAfterTheInterrupt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
		defer cancel()
		unread, pipe := io.Pipe()
		defer unread.Close()
		w, began := Writer(ctx, pipe), time.Now()
		for range 2 {
			if _, err := io.WriteString(w, "result"); !errors.Is(err, ctx.Err()) || time.Since(began) != time.Hour+timeToWrite {
				t.Errorf("got %v after %s", err, time.Since(began))
			}
		}
	})
}

func TestResultsAreStillWrittenAfterTheInterrupt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		var out strings.Builder
		if _, err := io.WriteString(Writer(ctx, &out), "result"); err != nil || out.String() != "result" {
			t.Errorf("got %q and %v", &out, err)
		}
	})
}
