package table

import (
	"io"
	"time"
)

// pause is the silence after which the writer is taken to be waiting for an answer.
const pause = 250 * time.Millisecond

// patientReader can tell whether more is coming without losing it. Its first
// error is final, so looking ahead cannot swallow one.
type patientReader struct {
	source io.Reader
	// arrived is closed once the look ahead has set ahead and err.
	arrived chan struct{}
	ahead   []byte
	err     error
}

func (p *patientReader) paused() bool {
	if p.err != nil {
		return false
	}
	p.arrived = make(chan struct{})
	go func() {
		defer close(p.arrived)
		buffer := make([]byte, 1)
		var n int
		n, p.err = io.ReadFull(p.source, buffer)
		p.ahead = buffer[:n]
	}()
	select {
	case <-p.arrived:
		return false
	case <-time.After(pause):
		return true
	}
}

func (p *patientReader) Read(into []byte) (n int, err error) {
	if p.arrived != nil {
		<-p.arrived
	}
	switch {
	case len(p.ahead) > 0:
		n = copy(into, p.ahead)
		p.ahead = p.ahead[n:]
		return n, nil
	case p.err == nil:
		n, p.err = p.source.Read(into)
	}
	return n, p.err
}
