package main

import (
	"strings"

	"github.com/urfave/cli/v2"
)

const programSummary = "Solve and analyse Ultimate Tic-Tac-Toe"

// dispatch runs the command that the line names, or shows its help.
func (in *invocation) dispatch(line commandLine) error {
	name := strings.Join(line.path, " ")
	switch {
	case line.help:
		return writeHelp(in.stdout, line.path, line.command)
	case name == "":
		if err := writeHelp(in.stderr, nil, line.command); err != nil {
			return err
		}
		return usageErrorf("no command given")
	case line.command.run == nil:
		return usageErrorf("%s needs one of: %s", name, strings.Join(line.command.subcommandNames(), ", "))
	case line.command.args == "" && len(line.args) > 0:
		return usageErrorf("%s takes no arguments, and was given %q", name, line.args[0])
	}
	in.args = line.args
	return in.newApp(line.command).RunContext(in.ctx, append([]string{programName}, line.flags...))
}

// newApp has the cli package read the flags of one command, and run it.
func (in *invocation) newApp(c *command) *cli.App {
	return &cli.App{
		Name:                      programName,
		Flags:                     c.allFlags(),
		HideHelp:                  true,
		HideVersion:               true,
		DisableSliceFlagSeparator: true,
		Writer:                    in.stderr,
		ErrWriter:                 in.stderr,
		OnUsageError:              func(_ *cli.Context, err error, _ bool) error { return usageError{err} },
		ExitErrHandler:            func(*cli.Context, error) {},
		Action: func(flags *cli.Context) (err error) {
			in.flags = flags
			if in.settings, err = readSettings(flags, c, in.getenv); err != nil {
				return err
			}
			if c.uses&usesBook != 0 {
				if err := in.openLibrary(); err != nil {
					return err
				}
			}
			return c.run(in)
		},
	}
}
