package main

import (
	"slices"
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
	return in.newApp(line.path[0]).RunContext(in.ctx, slices.Concat([]string{programName}, line.path, line.flags))
}

func (in *invocation) newApp(name string) *cli.App {
	return &cli.App{
		Name:           programName,
		Commands:       []*cli.Command{in.cliCommand(findCommand(commands(), name))},
		HideHelp:       true,
		HideVersion:    true,
		Writer:         in.stderr,
		ErrWriter:      in.stderr,
		ExitErrHandler: func(*cli.Context, error) {},

		DisableSliceFlagSeparator: true,
	}
}

func (in *invocation) cliCommand(c *command) *cli.Command {
	converted := &cli.Command{
		Name:         c.name,
		HideHelp:     true,
		OnUsageError: func(_ *cli.Context, err error, _ bool) error { return usageError{err} },
	}
	for i := range c.subcommands {
		converted.Subcommands = append(converted.Subcommands, in.cliCommand(&c.subcommands[i]))
	}
	if c.run != nil {
		converted.Flags = c.allFlags()
		converted.Action = func(flags *cli.Context) (err error) {
			in.flags = flags
			if in.settings, err = readSettings(flags, c, in.getenv); err != nil {
				return err
			}
			return c.run(in)
		}
	}
	return converted
}
