package main

import (
	"fmt"
	"math"
	"net"

	"github.com/urfave/cli/v2"

	"github.com/uttt-analyze/uttt-analyze/internal/web"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

func serveCommand() command {
	return command{
		name:    "serve",
		args:    "[POSITION|FILE]",
		summary: "Open an analysis board in the browser: explore, review, train and play",
		details: "It listens on 127.0.0.1 only, and runs until Ctrl-C. A position opens in Explore, " +
			"a finished game in Review, and a file of puzzles in Train.",
		examples: []string{
			"uttt-analyze serve",
			"uttt-analyze serve positions/examples/game.pgn",
			"uttt-analyze serve 5-5 5-1 --rules standard --port 0 --no-open",
		},
		flags: append([]cli.Flag{
			&cli.StringFlag{Name: "port", Usage: fmt.Sprintf("listen on this `PORT`, or on any for 0 (default: %d, or any if that is taken)", web.DefaultPort)},
			&cli.BoolFlag{Name: "no-open", Usage: "print the address, but do not open the browser"},
			&cli.StringFlag{Name: "time", Usage: "search each position for at most this `DURATION` (default: 30s in Explore, 1s in Play)"},
			&cli.StringFlag{Name: "game-time", Usage: "review a game for at most this `DURATION` (default: 10s, unless another limit is given)"},
		}, positionFlags()...),
		uses:    usesInput | usesSearch | usesBook,
		formats: []string{formatText},
		run:     runServe,
	}
}

func runServe(in *invocation) (err error) {
	options := web.Options{Limits: in.limits, Rules: in.rules, Library: in.library}
	if options.GameTime, err = flagValue(in, "game-time", parseTimeLimit); err != nil {
		return err
	}
	port, err := flagValue(in, "port", func(text string) (int, error) { return parseBetween(text, 0, math.MaxUint16) })
	if err != nil {
		return err
	}
	if len(in.args) > 0 {
		if options.Opening, err = web.Read(in.items()); err != nil {
			return err
		}
	}
	listener, err := listenOn(port, in.flags.IsSet("port"), in.warnf)
	if err != nil {
		return err
	}
	defer listener.Close()
	if options.Solver, err = in.openSolver(); err != nil {
		return err
	}
	if options.Weak, err = in.newSolver(solver.Options{Threads: 1, HashBytes: minHashBytes}); err != nil {
		return err
	}
	in.outlastOutput()
	address := web.Address(listener)
	fmt.Fprintln(in.stdout, address)
	in.notef("The board is at that address. Ctrl-C stops.")
	if !in.flags.Bool("no-open") {
		go func() {
			if err := web.OpenBrowser(address); err != nil {
				in.notef("No browser could be started: open the address yourself.")
			}
		}()
	}
	return web.New(options).Serve(in.ctx, listener)
}

// listenOn insists on a port only if the user chose it.
func listenOn(port int, chosen bool, warnf func(string, ...any)) (net.Listener, error) {
	if chosen {
		return web.Listen(port)
	}
	listener, err := web.Listen(web.DefaultPort)
	if err != nil {
		warnf("%v; taking another, where the browser does not have your earlier work", err)
		return web.Listen(0)
	}
	return listener, nil
}
