package main

import (
	"errors"

	"github.com/urfave/cli/v2"

	"github.com/uttt-analyze/uttt-analyze/internal/batch"
	"github.com/uttt-analyze/uttt-analyze/internal/input"
)

func outFlag() cli.Flag {
	return &cli.StringFlag{Name: "out", Usage: "write the answers to `FILE`, which appears only when it is whole; .tsv, .csv, .json and .jsonl choose the format"}
}

// answerFormat lets the name of --out choose the format, unless a flag does.
func (in *invocation) answerFormat() string {
	if in.flags.IsSet("format") || in.json() {
		return in.format
	}
	return batch.FormatOf(in.flags.String("out"), in.format)
}

// destination is standard output, or the file of --out.
func (in *invocation) destination() (batch.Destination, error) {
	d := batch.Destination{Stdout: in.stdout, Note: func(note string) { in.notef("%s", note) }, Report: in.reportError}
	if in.live.Enabled() {
		d.Show = in.showLive
	}
	switch path := in.flags.String("out"); {
	case !in.flags.IsSet("out") || path == stdinName:
	case path == "":
		return d, usageErrorf("--out must name a file")
	case input.IsOneOf(path, in.args...):
		return d, usageErrorf("--out %s would replace the input", path)
	default:
		d.Path = path
	}
	return d, nil
}

// batchJob returns a job that answers the arguments in the format that was asked for.
func (in *invocation) batchJob(reader *input.Reader) (job batch.Job, err error) {
	job.Items, job.ShareRead, job.InFlight = reader.Args(in.ctx, in.args), reader.Share, in.threadCount()
	if job.Layout.Format = in.answerFormat(); job.Layout.Format == batch.Table && !reader.NamesManyFiles(in.args) {
		job.Layout.Without = []string{"file"}
	}
	job.Destination, err = in.destination()
	return job, err
}

// quietly keeps a failure that a job has described from being shown again.
func quietly(err error) error {
	if errors.Is(err, batch.ErrReported) {
		return errReported
	}
	return err
}
