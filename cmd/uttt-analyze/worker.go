package main

import (
	"cmp"

	"github.com/urfave/cli/v2"

	"github.com/uttt-analyze/uttt-analyze/internal/cluster"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
)

func workerCommand() command {
	return command{
		name:    "worker",
		summary: "Take jobs from the queue of solve --queue and annotate --queue",
		details: "The queue is a NATS server with JetStream: nats-server -js. A worker runs one job on each thread until it is interrupted, " +
			"and may join or leave at any time. It keeps a store only if --store names one.",
		examples: []string{
			"uttt-analyze worker --queue nats://localhost:4222",
			"uttt-analyze worker --queue tls://queue.example.com --creds worker.creds --threads 8 --hash 4GiB",
		},
		flags: append([]cli.Flag{
			&cli.StringFlag{Name: "queue", Usage: "the `URL` of the NATS server (default: $NATS_URL)"},
			&cli.StringFlag{Name: "store", Usage: "keep costly results in `DIR` too (default: none)"},
		}, securityFlags()...),
		uses:    usesSolver | usesStore,
		formats: []string{formatText},
		run:     runWorker,
	}
}

func runWorker(in *invocation) error {
	url := cmp.Or(in.flags.String("queue"), in.getenv("NATS_URL"))
	if url == "" {
		return usageErrorf("worker needs --queue, such as --queue nats://localhost:4222")
	}
	// Proofs belong in the submitter's store.
	in.noStore = in.noStore || in.storeFlag == ""
	s, err := in.openSolver()
	if err != nil {
		return err
	}
	config := in.queueConfig(url)
	config.Isolated = !in.noStore
	worker, err := cluster.NewWorker(in.ctx, config, s, in.threadCount())
	if err != nil {
		return queueError(err)
	}
	in.notef("Taking jobs from %s, %d at a time. Ctrl-C stops.", worker.Address(), in.threadCount())
	err = worker.Run(in.ctx)
	in.notef("Jobs done: %s.", render.Count(worker.Finished()))
	return err
}
