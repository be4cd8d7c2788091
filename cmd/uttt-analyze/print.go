package main

import (
	"io"
	"time"

	"github.com/uttt-analyze/uttt-analyze/internal/render"
)

// printBlock prints an answer of several lines, a blank line after the one before.
func (in *invocation) printBlock(text string) error {
	if in.printedBlock {
		text = "\n" + text
	}
	in.printedBlock = true
	_, err := io.WriteString(in.stdout, text)
	return err
}

func (in *invocation) printRecord(record *render.Record) error {
	_, err := in.stdout.Write(record.Line())
	return err
}

// showLive keeps the live line up to date until the returned function is called.
func (in *invocation) showLive(text func() string) (stop func()) {
	ticker := time.NewTicker(200 * time.Millisecond)
	stopping, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		for {
			select {
			case <-ticker.C:
				if line := text(); line != "" {
					in.live.Set(line)
				} else {
					in.live.Clear()
				}
			case <-stopping:
				in.live.Clear()
				return
			}
		}
	}()
	return func() {
		ticker.Stop()
		close(stopping)
		<-stopped
	}
}
