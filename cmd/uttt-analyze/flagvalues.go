package main

import (
	"cmp"
	"strconv"
)

// flagValue returns what parse makes of one of the command's flags, or zero if it was not given.
func flagValue[T any](in *invocation, name string, parse func(string) (T, error)) (value T, err error) {
	if !in.flags.IsSet(name) {
		return value, nil
	}
	text := in.flags.String(name)
	if value, err = parse(text); err != nil {
		err = usageErrorf("--%s %q: %w", name, text, err)
	}
	return value, err
}

// intBetween returns a flag of the command that has to lie in a range.
func (in *invocation) intBetween(name string, least, most int) (int, error) {
	n, err := parseBetween(strconv.Itoa(in.flags.Int(name)), least, most)
	if err != nil {
		return 0, usageErrorf("--%s %d: %w", name, in.flags.Int(name), err)
	}
	return n, nil
}

// positiveFlag returns a number from 1 to most, or unset if the flag was not given.
func (in *invocation) positiveFlag(name string, unset, most int) (int, error) {
	n, err := flagValue(in, name, func(text string) (int, error) { return parseBetween(text, 1, most) })
	return cmp.Or(n, unset), err
}
