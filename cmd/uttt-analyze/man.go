package main

import (
	"fmt"
	"io"
	"slices"
	"strings"
)

var environmentHelp = [][2]string{
	{"UTTT_RULES", "The rules for input that implies none."},
	{"NATS_URL", "The queue of worker."},
	{"NATS_USER, NATS_PASSWORD, NATS_TOKEN", "Credentials for the queue."},
	{"UTTT_STORE", "The directory of the store."},
	{"NO_COLOR", "If set and not empty, output has no colour."},
}

func manCommand() command {
	return command{
		name:     "man",
		summary:  "Print the manual page",
		examples: []string{"uttt-analyze man > uttt-analyze.1"},
		formats:  []string{formatText},
		run: func(in *invocation) error {
			_, err := io.WriteString(in.stdout, manual())
			return err
		},
	}
}

// roff collects the lines of a manual page.
type roff struct {
	strings.Builder
}

// manual returns the help of every command as a page for man.
func manual() string {
	var page roff
	fmt.Fprintf(&page, ".TH UTTT\\-ANALYZE 1 \"\" %q \"User Commands\"\n.nh\n.ad l\n", programName+" "+programVersion())
	page.add(".SH NAME", programName+" - "+programSummary)
	page.add(".SH SYNOPSIS", programName+" COMMAND [ARGUMENTS] [FLAGS]")
	page.WriteString(".SH DESCRIPTION\n")
	page.paragraphs(programDetails)
	page.WriteString(".SH COMMANDS\n")
	walkCommands(nil, commands(), page.command)
	page.WriteString(".SH ENVIRONMENT\n")
	for _, variable := range environmentHelp {
		page.entry(variable[0], variable[1])
	}
	return page.String()
}

func (page *roff) command(path []string, c *command) {
	page.add(".SS", c.synopsis(path))
	page.paragraphs(c.summary + ".\n\n" + c.details)
	for _, flag := range c.visibleFlags() {
		page.entry(describeFlag(flag))
	}
	if c.run != nil {
		page.add(".PP", "Examples:")
		page.verbatim(strings.Join(c.examples, "\n"))
	}
}

func (page *roff) paragraphs(text string) {
	for paragraph := range strings.SplitSeq(strings.TrimSpace(text), "\n\n") {
		if strings.HasPrefix(paragraph, " ") {
			page.verbatim(paragraph)
		} else {
			page.add(".PP", paragraph)
		}
	}
}

func (page *roff) entry(term, meaning string) { page.add(".TP\n.B", term+"\n"+meaning) }

func (page *roff) verbatim(text string) {
	page.add(".IP\n.nf", text)
	page.WriteString(".fi\n")
}

// add writes a request, then text in which nothing is taken for one.
func (page *roff) add(request, text string) {
	page.WriteString(request + "\n")
	escape := strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, "~", `\(ti`)
	for line := range strings.SplitSeq(text, "\n") {
		if strings.HasPrefix(line, ".") {
			page.WriteString(`\&`)
		}
		for _, r := range escape.Replace(line) {
			if r > '~' {
				fmt.Fprintf(page, `\[u%04X]`, r)
			} else {
				page.WriteRune(r)
			}
		}
		page.WriteString("\n")
	}
}

// walkCommands visits each command, and then its subcommands.
func walkCommands(parent []string, among []command, visit func(path []string, c *command)) {
	for i := range among {
		path := append(slices.Clone(parent), among[i].name)
		visit(path, &among[i])
		walkCommands(path, among[i].subcommands, visit)
	}
}
