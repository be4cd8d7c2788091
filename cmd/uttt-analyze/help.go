package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/uttt-analyze/uttt-analyze/internal/render"
)

const helpWidth = 80

const programDetails = `Flags work before and after arguments, and a position needs no quotes. No argument, or - alone, reads standard input.

Exit status: 0 done, 1 bad input or a failed check, 2 wrong usage, 130 interrupted.`

var programExamples = []string{
	"uttt-analyze eval 5-5 5-1 1-5 --rules standard",
	"uttt-analyze help eval",
}

// writeHelp describes the command at the end of the path, or with no path the program.
func writeHelp(w io.Writer, path []string, c *command) error {
	summary, details, examples := c.summary, c.details, c.helpExamples()
	if len(path) == 0 {
		summary, details, examples = programSummary, programDetails, programExamples
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s.\n\nUsage: %s\n", summary, c.synopsis(path))
	if details != "" {
		fmt.Fprintf(&text, "\n%s\n", render.Wrap(details, helpWidth, ""))
	}
	var commandRows, flagRows [][2]string
	for _, sub := range c.subcommands {
		commandRows = append(commandRows, [2]string{sub.name, sub.summary})
	}
	for _, flag := range c.visibleFlags() {
		form, usage := describeFlag(flag)
		flagRows = append(flagRows, [2]string{form, usage})
	}
	writeHelpRows(&text, "Commands", commandRows)
	writeHelpRows(&text, "Flags", flagRows)
	if len(examples) > 0 {
		fmt.Fprintf(&text, "\nExamples:\n  %s\n", strings.Join(examples, "\n  "))
	}
	_, err := io.WriteString(w, text.String())
	return err
}

// helpExamples gives a group of commands that has no examples the first of each member's.
func (c *command) helpExamples() []string {
	examples := c.examples
	if len(examples) == 0 {
		for _, sub := range c.subcommands {
			examples = append(examples, sub.examples[:min(len(sub.examples), 1)]...)
		}
	}
	return examples
}

func (c *command) synopsis(path []string) string {
	words := append([]string{programName}, path...)
	if c.run == nil {
		words = append(words, "COMMAND")
	}
	if c.args != "" {
		words = append(words, c.args)
	}
	if c.run == nil || len(c.visibleFlags()) > 0 {
		words = append(words, "[FLAGS]")
	}
	return strings.Join(words, " ")
}

func writeHelpRows(text *strings.Builder, title string, rows [][2]string) {
	if len(rows) == 0 {
		return
	}
	width := 0
	for _, row := range rows {
		width = max(width, len(row[0]))
	}
	indent := strings.Repeat(" ", width+4)
	fmt.Fprintf(text, "\n%s:\n", title)
	for _, row := range rows {
		fmt.Fprintf(text, "  %-*s  %s\n", width, row[0], render.Wrap(row[1], helpWidth-len(indent), indent))
	}
}

// describeFlag returns a flag as it is typed, such as "--hash SIZE", and what it does.
func describeFlag(flag cli.Flag) (form, usage string) {
	form = "--" + flag.Names()[0]
	described, ok := flag.(cli.DocGenerationFlag)
	if !ok {
		return form, ""
	}
	_, quoted, _ := strings.Cut(described.GetUsage(), "`")
	placeholder, _, _ := strings.Cut(quoted, "`")
	usage = strings.ReplaceAll(described.GetUsage(), "`", "")
	if !described.TakesValue() {
		return form, usage
	}
	preset := strings.Trim(described.GetDefaultText(), `"`)
	if preset != "" && preset != "0" && preset != "0s" && !strings.Contains(usage, "(default") {
		usage += " (default: " + preset + ")"
	}
	return form + " " + cmp.Or(placeholder, "VALUE"), usage
}
