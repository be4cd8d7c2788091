package main

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/uttt-analyze/uttt-analyze/game"
)

var (
	errNotWhole    = errors.New("it must be a whole number")
	errTooLarge    = errors.New("it is too large")
	errNotPositive = errors.New("it must be more than 0")
)

// parseCount reads a decimal number that is not negative: 010, 1_000_000 or 1e6.
func parseCount(text string) (uint64, error) {
	digits, exponent, scaled := strings.Cut(strings.ToLower(strings.ReplaceAll(text, "_", "")), "e")
	if zeros, err := strconv.ParseUint(exponent, 10, 8); err == nil && digits != "" {
		digits += strings.Repeat("0", int(zeros))
	} else if scaled {
		return 0, errNotWhole
	}
	n, err := strconv.ParseUint(strings.TrimPrefix(digits, "+"), 10, 64)
	switch {
	case errors.Is(err, strconv.ErrRange):
		return 0, errTooLarge
	case err != nil && strings.HasPrefix(text, "-"):
		return 0, errors.New("it cannot be negative")
	case err != nil:
		return 0, errNotWhole
	}
	return n, nil
}

func parseInteger(text string) (int64, error) {
	digits, negative := strings.CutPrefix(text, "-")
	n, err := parseCount(digits)
	switch {
	case err != nil:
		return 0, err
	case n > math.MaxInt64:
		return 0, errTooLarge
	case negative:
		return -int64(n), nil
	}
	return int64(n), nil
}

func parsePositiveCount(text string) (uint64, error) {
	n, err := parseCount(text)
	if err == nil && n == 0 {
		return 0, errNotPositive
	}
	return n, err
}

func parseBetween(text string, least, most int) (int, error) {
	n, err := parseInteger(text)
	if err != nil || n < int64(least) || n > int64(most) {
		return 0, fmt.Errorf("it must be a whole number from %d to %d", least, most)
	}
	return int(n), nil
}

// parseDepth accepts depths past the longest game, which all mean "to the end".
func parseDepth(text string, least int) (int, error) {
	n, err := parseInteger(text)
	if err != nil || n < int64(least) {
		return 0, fmt.Errorf("it must be a whole number, %d or more", least)
	}
	return int(min(n, game.MaxPlies)), nil
}

func parseDuration(text string) (time.Duration, error) {
	duration, err := time.ParseDuration(text)
	switch {
	case err != nil:
		return 0, errors.New("it must be a time with its unit, such as 2s, 500ms or 10m")
	case duration < 0:
		return 0, errors.New("it cannot be negative")
	}
	return duration, nil
}

func parseTimeLimit(text string) (time.Duration, error) {
	duration, err := parseDuration(text)
	if err == nil && duration == 0 {
		return 0, errNotPositive
	}
	return duration, err
}

// parseSize reads a number of bytes. K, M, G and T count in 1024s however they
// are spelt: 512M, 512MB and 512MiB are one size.
func parseSize(text string) (int64, error) {
	number := strings.TrimRightFunc(text, unicode.IsLetter)
	unit := strings.TrimSuffix(strings.ToLower(text[len(number):]), "b")
	power := max(slices.Index([]string{"", "k", "m", "g", "t"}, unit), slices.Index([]string{"", "ki", "mi", "gi", "ti"}, unit))
	amount, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if err != nil || power < 0 || strings.Trim(number, "0123456789. ") != "" {
		return 0, errors.New("it must be a size such as 64MiB or 2GiB")
	}
	bytes := math.Ldexp(amount, 10*power)
	if bytes >= math.MaxInt64 {
		return 0, errTooLarge
	}
	return int64(bytes), nil
}

func parseSizeFrom(text string, least int64) (int64, error) {
	bytes, err := parseSize(text)
	if err == nil && bytes < least {
		return 0, fmt.Errorf("it must be at least %dMiB; give the unit, as in 64MiB or 2GiB", least>>20)
	}
	return bytes, err
}

// parseChoice returns the choice that the text names, in any letter case.
func parseChoice(text string, choices []string) (string, error) {
	for _, choice := range choices {
		if strings.EqualFold(text, choice) {
			return choice, nil
		}
	}
	return "", fmt.Errorf("it must be one of %s", strings.Join(choices, ", "))
}

func parsePath(text string) (string, error) {
	if text == "" {
		return "", errors.New("it must name a path")
	}
	return text, nil
}
