package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

// The scripts ask the program for words, so they never go out of date. Where it
// offers none, the shell completes file names.
const (
	bashCompletion = `_uttt_analyze() {
	local IFS=$'\n'
	COMPREPLY=($("${COMP_WORDS[0]}" completion words -- "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null))
}
complete -o default -F _uttt_analyze uttt-analyze
`
	zshCompletion = `#compdef uttt-analyze
_uttt-analyze() {
	local -a offers
	offers=(${(f)"$(${words[1]} completion words -- "${(@)words[2,CURRENT]}" 2>/dev/null)"})
	if (( $#offers )); then compadd -a offers; else _files; fi
}
if [[ ${funcstack[1]} == _uttt-analyze ]]; then _uttt-analyze "$@"; else compdef _uttt-analyze uttt-analyze; fi
`
	fishCompletion = `function __uttt_analyze_words
	set -l words (commandline -opc)
	set -l current (commandline -ct)
	set -e words[1]
	uttt-analyze completion words -- $words "$current" 2>/dev/null
end
complete -c uttt-analyze -f -n '__uttt_analyze_words | string length -q' -a '(__uttt_analyze_words)'
`
)

func completionCommand() command {
	script := func(shell, text, example string) command {
		return command{
			name:     shell,
			summary:  "Print the completion script for " + shell,
			examples: []string{example},
			formats:  []string{formatText},
			run: func(in *invocation) error {
				_, err := io.WriteString(in.stdout, text)
				return err
			},
		}
	}
	return command{
		name:    "completion",
		summary: "Print a script that lets a shell complete commands and flags",
		subcommands: []command{
			script("bash", bashCompletion, "uttt-analyze completion bash >> ~/.bashrc"),
			script("zsh", zshCompletion, "uttt-analyze completion zsh >> ~/.zshrc"),
			script("fish", fishCompletion, "uttt-analyze completion fish > ~/.config/fish/completions/uttt-analyze.fish"),
			{
				name:     "words",
				args:     "-- WORD...",
				summary:  "List what the last word can become; the scripts call this",
				examples: []string{"uttt-analyze completion words -- moves --rules st"},
				formats:  []string{formatText},
				run: func(in *invocation) error {
					for _, word := range complete(in.args) {
						fmt.Fprintln(in.stdout, word)
					}
					return nil
				},
			},
		},
	}
}

// complete returns the words that the last of a command line can become.
func complete(words []string) []string {
	// Bash hands over --rules=st as three words.
	if len(words) == 0 || words[len(words)-1] == "=" {
		words = append(words, "")
	}
	words = slices.DeleteFunc(slices.Clone(words), func(word string) bool { return word == "=" })
	typed, before := words[len(words)-1], words[:len(words)-1]
	// An unfinished line is often wrong, and still names its command.
	line, _ := parseCommandLine(commands(), before)

	var offers []string
	switch {
	case strings.HasPrefix(typed, "-"):
		for _, name := range append(flagNames(line.command.visibleFlags()), "help") {
			offers = append(offers, "--"+name)
		}
	case len(before) > 0 && line.command.awaitsValue(before[len(before)-1]):
		offers = line.command.flagValues(strings.TrimLeft(before[len(before)-1], "-"))
	default:
		offers = line.command.subcommandNames()
	}
	return slices.DeleteFunc(slices.Clone(offers), func(offer string) bool { return !strings.HasPrefix(offer, typed) })
}

func (c *command) awaitsValue(word string) bool {
	return looksLikeFlag(word) && c.flagTakesValue(strings.TrimLeft(word, "-"))
}

// flagValues returns the values of a flag that has a fixed set of them.
func (c *command) flagValues(name string) []string {
	var values []string
	switch name {
	case "rules":
		for _, rules := range game.AllRules() {
			values = append(values, rules.String())
		}
	case "notation":
		values = notation.Names()
	case "format":
		values = c.outputFormats()
	default:
		values = c.choices[name]
	}
	return values
}
