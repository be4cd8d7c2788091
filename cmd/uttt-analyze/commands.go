package main

import "github.com/urfave/cli/v2"

// commands lists every command, in the order of the help text.
func commands() []command {
	return []command{
		evalCommand(),
		movesCommand(),
		bookCommand(),
		solveCommand(),
		annotateCommand(),
		serveCommand(),
		puzzlesCommand(),
		convertCommand(),
		proveCommand(),
		verifyCommand(),
		storeCommand(),
		workerCommand(),
		playCommand(),
		engineCommand(),
		matchCommand(),
		perftCommand(),
		benchCommand(),
		completionCommand(),
		manCommand(),
		versionCommand(),
	}
}

// command describes a verb of the command line.
type command struct {
	name string
	// args shows the arguments, such as "FILE...". A command without it takes none.
	args    string
	summary string
	details string
	// examples are command lines that begin with the program's name.
	examples []string
	// flags are the command's own. One that has the name of a shared flag stands
	// in for it in the help, and must be a StringFlag if that one is.
	flags []cli.Flag
	// choices holds the values that completion offers for those flags, by name.
	choices map[string][]string
	// uses names the shared flags that the help shows. All of them are accepted.
	uses flagGroup
	// formats holds the values of --format, the default first. Nil is text and json.
	formats []string
	// A command with both takes a first word that names a subcommand for that.
	run         func(*invocation) error
	subcommands []command
}

func (c *command) outputFormats() []string {
	if c.formats == nil {
		return []string{formatText, formatJSON}
	}
	return c.formats
}

func findCommand(among []command, name string) *command {
	for i := range among {
		if among[i].name == name {
			return &among[i]
		}
	}
	return nil
}
