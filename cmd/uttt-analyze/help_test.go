package main

import (
	"io"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestEveryCommandHasHelpWithAnExample(t *testing.T) {
	overview := runProgram(t, "--help").wantStatus(exitDone)
	page := runProgram(t, "man").wantStatus(exitDone)
	reference := pages(t)["docs/commands.md"]
	walkCommands(nil, commands(), func(path []string, c *command) {
		if c.summary == "" || len(c.helpExamples()) == 0 {
			t.Fatalf("%s needs a summary and an example", path)
		}
		help := runProgram(t, append(path, "--help")...).wantStatus(exitDone).wantStdout(c.summary).wantStdout(c.helpExamples()...)
		if other := runProgram(t, append([]string{"help"}, path...)...); other.stdout != help.stdout {
			t.Errorf("help %s differs from --help", path)
		}
		for line := range strings.Lines(strings.Split(help.stdout, "\nExamples:")[0]) {
			if utf8.RuneCountInString(line) > helpWidth+1 {
				t.Errorf("%s: the help has too long a line: %s", path, line)
			}
		}
		overview.wantStdout("\n  " + path[0] + " ")
		page.wantStdout(".SS\nuttt\\-analyze " + strings.Join(path, " "))
		if !strings.Contains(reference, "`"+path[0]) {
			t.Errorf("docs/commands.md does not mention %s", path[0])
		}
	})
}

// Examples name files that the user would have, so they are checked up to the point of running.
func TestHelpExamplesAreRightUsage(t *testing.T) {
	examples := slices.Clone(programExamples)
	walkCommands(nil, commands(), func(_ []string, c *command) { examples = append(examples, c.examples...) })
	for _, example := range examples {
		_, rest, found := strings.Cut(example, programName+" ")
		line, err := parseCommandLine(commands(), shellWords(rest))
		if !found || err != nil {
			t.Errorf("%s: %v", example, err)
			continue
		}
		line.command.run = func(*invocation) error { return nil }
		in := &invocation{ctx: t.Context(), stdout: io.Discard, stderr: io.Discard, getenv: func(string) string { return "" }}
		if err := in.dispatch(line); err != nil {
			t.Errorf("%s: %v", example, err)
		}
	}
}

// shellWords splits a command at spaces outside quotes, and stops at a pipe or redirection.
func shellWords(command string) []string {
	quote := rune(0)
	words := strings.FieldsFunc(command, func(r rune) bool {
		if r == quote {
			quote = 0
		} else if quote == 0 && (r == '"' || r == '\'') {
			quote = r
		}
		return r == ' ' && quote == 0
	})
	for i, word := range words {
		if strings.ContainsAny(word[:1], "|<>&#") {
			return words[:i]
		}
		words[i] = strings.Trim(word, `"'`)
	}
	return words
}

func TestVersion(t *testing.T) {
	runProgram(t, "--version").wantStatus(exitDone).wantStdout(programName + " " + programVersion())
}

func TestManualIsValidRoff(t *testing.T) {
	if _, err := exec.LookPath("groff"); err != nil {
		t.Skip("there is no groff")
	}
	groff := exec.CommandContext(t.Context(), "groff", "-man", "-Tutf8", "-ww", "-z")
	groff.Stdin = strings.NewReader(manual())
	if warnings, err := groff.CombinedOutput(); err != nil || len(warnings) > 0 {
		t.Errorf("%v: %s", err, warnings)
	}
}

func TestCompletion(t *testing.T) {
	for line, want := range map[string]string{
		"mo":                     "moves",
		"--json pe":              "perft",
		"completion z":           "zsh",
		"moves start --pla":      "--play",
		"moves --ha":             "",
		"moves --rules st":       "standard standard-both",
		"moves --rules = c":      "codingame",
		"moves --format ":        "text json",
		"moves --json positions": "",
	} {
		if got := strings.Join(complete(strings.Split(line, " ")), " "); got != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
}

func TestBashCompletionScript(t *testing.T) {
	output, err := newShell(t).run(t, `eval "$(uttt-analyze completion bash)"
		COMP_WORDS=(uttt-analyze moves --rules or start) COMP_CWORD=3
		_uttt_analyze
		echo "${COMPREPLY[@]}"`)
	if err != nil || output != "original original-both\n" {
		t.Errorf("got %q, %v", output, err)
	}
}
