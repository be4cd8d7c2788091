package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/urfave/cli/v2"
	"github.com/xrash/smetrics"

	"github.com/uttt-analyze/uttt-analyze/notation"
)

// commandLine is the words of a command line, sorted by kind. The cli package
// wants flags after the command and before its arguments, and reads 010 as
// eight, so it is only ever given a line that has been put in order here.
type commandLine struct {
	path []string
	// command is the last of the path, or the program itself.
	command *command
	// flags holds words of the form --name=value.
	flags []string
	args  []string
	help  bool
}

type givenFlag struct {
	name, value string
	hasValue    bool
}

func parseCommandLine(all []command, words []string) (commandLine, error) {
	line := commandLine{command: &command{subcommands: all}}
	var given []givenFlag
	for i, flagsEnded := 0, false; i < len(words); i++ {
		word := words[i]
		switch {
		case flagsEnded || word != "--" && !looksLikeFlag(word):
			if err := line.addWord(word); err != nil {
				return line, err
			}
		case word == "--":
			flagsEnded = true
		case slices.Contains([]string{"-h", "-help", "--help"}, word):
			line.help = true
		case slices.Contains([]string{"-v", "-V", "-version", "--version"}, word):
			return commandLine{path: []string{"version"}, command: findCommand(all, "version")}, nil
		default:
			var flag givenFlag
			flag.name, flag.value, flag.hasValue = strings.Cut(strings.TrimLeft(word, "-"), "=")
			if !flag.hasValue && line.command.flagTakesValue(flag.name) && i+1 < len(words) && !isLongFlag(words[i+1]) {
				i++
				flag.value, flag.hasValue = words[i], true
			}
			given = append(given, flag)
		}
	}
	if line.help {
		return line, nil
	}
	return line, line.addFlags(given)
}

// looksLikeFlag tells flags from the words of positions, such as "-", "-1" and "--x-o----".
func looksLikeFlag(word string) bool {
	name, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(word, "-"), "-"), "=")
	isBoard := len(word) >= 9 && strings.Trim(word, "-xoXO/") == ""
	return strings.HasPrefix(word, "-") && name != "" && unicode.IsLetter(rune(name[0])) &&
		!isBoard && !strings.ContainsAny(name, " /,;")
}

func isLongFlag(word string) bool { return strings.HasPrefix(word, "--") && looksLikeFlag(word) }

func (l *commandLine) addWord(word string) error {
	if l.command.run != nil && (len(l.args) > 0 || findCommand(l.command.subcommands, word) == nil) {
		l.args = append(l.args, word)
		return nil
	}
	if word == "help" {
		l.help = true
		return nil
	}
	next := findCommand(l.command.subcommands, word)
	if next == nil {
		if _, err := notation.ParsePosition(word); err == nil && len(l.path) == 0 {
			return usageErrorf("a position needs a command before it: did you mean eval?")
		}
		return usageErrorf("unknown command %q%s", word, suggest(word, "", l.command.subcommandNames()))
	}
	l.path, l.command = append(l.path, word), next
	return nil
}

func (l *commandLine) addFlags(given []givenFlag) error {
	known := l.command.allFlags()
	for _, flag := range given {
		declared := findFlag(known, flag.name)
		if declared == nil {
			return usageErrorf("unknown flag --%s%s", flag.name, suggest(flag.name, "--", flagNames(known)))
		}
		value, err := flag.normalValue(declared)
		if err != nil {
			return usageErrorf("--%s %w", flag.name, err)
		}
		l.flags = append(l.flags, "--"+declared.Names()[0]+"="+value)
	}
	return nil
}

// normalValue checks a value, and writes it so that the cli package reads it as meant.
func (g givenFlag) normalValue(declared cli.Flag) (string, error) {
	switch {
	case !g.hasValue && takesValue(declared):
		return "", errors.New("needs a value")
	case !g.hasValue:
		return "true", nil
	}
	value, err := g.value, error(nil)
	switch declared.(type) {
	case *cli.BoolFlag:
		if _, err = strconv.ParseBool(value); err != nil {
			err = errors.New("it takes no value")
		}
	case *cli.IntFlag, *cli.Int64Flag:
		var n int64
		n, err = parseInteger(value)
		value = strconv.FormatInt(n, 10)
	case *cli.UintFlag, *cli.Uint64Flag:
		var n uint64
		n, err = parseCount(value)
		value = strconv.FormatUint(n, 10)
	case *cli.DurationFlag:
		_, err = parseDuration(value)
	}
	if err != nil {
		return "", fmt.Errorf("%q: %w", g.value, err)
	}
	return value, nil
}

// flagTakesValue looks among subcommands too, as a flag may come before its command.
func (c *command) flagTakesValue(name string) bool {
	if flag := findFlag(c.allFlags(), name); flag != nil {
		return takesValue(flag)
	}
	return slices.ContainsFunc(c.subcommands, func(sub command) bool { return sub.flagTakesValue(name) })
}

func (c *command) subcommandNames() []string {
	var names []string
	for _, sub := range c.subcommands {
		names = append(names, sub.name)
	}
	return names
}

// suggest returns a hint at the name that a mistyped word is closest to, if any is close.
func suggest(word, prefix string, names []string) string {
	best, bestDistance := "", 1+min(len(word)/2, 2)
	for _, name := range names {
		if distance := smetrics.WagnerFischer(strings.ToLower(word), name, 1, 1, 1); distance < bestDistance {
			best, bestDistance = name, distance
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf(": did you mean %s%s?", prefix, best)
}
