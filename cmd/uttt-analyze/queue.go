package main

import (
	"cmp"
	"errors"
	"strconv"

	"github.com/urfave/cli/v2"

	"github.com/uttt-analyze/uttt-analyze/internal/cluster"
	"github.com/uttt-analyze/uttt-analyze/internal/cluster/split"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// securityFlags have the names that the nats command gives them.
func securityFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "creds", Usage: "the queue's credentials `FILE` (default: $NATS_CREDS)"},
		&cli.StringFlag{Name: "nkey", Usage: "the `FILE` with an nkey seed for the queue (default: $NATS_NKEY)"},
		&cli.StringFlag{Name: "tlsca", Usage: "trust the queue's certificate if it is signed by one in `FILE` (default: $NATS_CA)"},
		&cli.StringFlag{Name: "tlscert", Usage: "show the queue the certificate in `FILE` (default: $NATS_CERT)"},
		&cli.StringFlag{Name: "tlskey", Usage: "the `FILE` with that certificate's key (default: $NATS_KEY)"},
	}
}

func submitterFlags(more ...cli.Flag) []cli.Flag {
	flags := append([]cli.Flag{
		&cli.StringFlag{Name: "queue", Usage: "leave the search to the workers of the NATS server at `URL`"},
		&cli.StringFlag{Name: "queue-wait", Usage: "give up after this `DURATION` with no worker, or no server that takes jobs (default: 10s for the first worker, then 30s)"},
	}, more...)
	return append(flags, securityFlags()...)
}

func jobNodesFlag() cli.Flag {
	return &cli.StringFlag{Name: "job-nodes", Usage: "with --queue, split a position that takes more than `N` nodes", DefaultText: strconv.Itoa(split.DefaultJobNodes)}
}

func (in *invocation) queueConfig(url string) cluster.Config {
	setting := func(flag, variable string) string { return cmp.Or(in.flags.String(flag), in.getenv(variable)) }
	return cluster.Config{
		URL:  url,
		User: in.getenv("NATS_USER"), Password: in.getenv("NATS_PASSWORD"), Token: in.getenv("NATS_TOKEN"),
		Credentials: setting("creds", "NATS_CREDS"), NKey: setting("nkey", "NATS_NKEY"),
		CA: setting("tlsca", "NATS_CA"), Certificate: setting("tlscert", "NATS_CERT"), Key: setting("tlskey", "NATS_KEY"),
		Notify: func(message string) { in.notef("note: %s", message) },
	}
}

// openQueue returns the submitter that --queue asks for.
func (in *invocation) openQueue(local *solver.Solver) (*cluster.Submitter, error) {
	wait, waitErr := flagValue(in, "queue-wait", parseTimeLimit)
	jobNodes, jobNodesErr := flagValue(in, "job-nodes", parseJobNodes)
	if err := cmp.Or(waitErr, jobNodesErr); err != nil {
		return nil, err
	}
	options := cluster.Options{Wait: wait, JobNodes: jobNodes}
	queue, err := cluster.NewSubmitter(in.ctx, in.queueConfig(in.flags.String("queue")), local, options)
	if err != nil {
		return nil, queueError(err)
	}
	in.atExit(queue.Close)
	return queue, nil
}

func parseJobNodes(text string) (uint64, error) {
	n, err := parsePositiveCount(text)
	if n > cluster.MaxJobNodes {
		return 0, errTooLarge
	}
	return n, err
}

func queueError(err error) error {
	if errors.Is(err, cluster.ErrBadURL) {
		return usageError{err}
	}
	return err
}

func hideCredentials(text string) string { return cluster.HideCredentials(text) }
