package store

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// The names in a store's directory. Data only ever moves from the journal to a
// sealed journal, to a segment, to a newer segment.
const (
	markerName    = "UTTT-STORE"
	lockName      = "lock"
	journalName   = "journal"
	droppedName   = "dropped"
	sealedPrefix  = "sealed-"
	segmentPrefix = "segment-"
	retiredPrefix = "retired-"
	// scratchPrefix marks what is being built or removed, and is never read.
	scratchPrefix = "scratch-"

	markerPrefix = "uttt-analyze store "
)

var (
	// ErrNewer is the cause when a store or an export comes from a later release.
	ErrNewer = errors.New("it was written by a newer version of uttt-analyze")
	// ErrForeign is the cause when a directory holds something other than a store.
	ErrForeign = errors.New("the directory holds something that is not a store")
)

func uniqueName(prefix string) string { return prefix + strings.ToLower(rand.Text()[:12]) }

// claim makes sure that dir is a store of this format, making one if dir is
// missing or empty. It changes nothing in any other directory.
func claim(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	// Listing comes first: what a concurrent first run adds comes after its marker.
	names, err := list(dir, "")
	if err != nil {
		return err
	}
	if _, err := readMarker(dir); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, name := range names {
		if name != ".DS_Store" && name != "lost+found" && !strings.HasPrefix(name, markerName) {
			return fmt.Errorf("%w, such as %q", ErrForeign, name)
		}
	}
	return writeMarker(dir)
}

// readMarker reports whether the marker is intact, and fails if it is of a newer format.
func readMarker(dir string) (bool, error) {
	text, err := readFile(filepath.Join(dir, markerName))
	if err != nil {
		return false, err
	}
	return checkVersionLine(string(text), markerPrefix)
}

// checkVersionLine reports whether text starts with a line of the prefix and this
// format's version, and fails if it names a later one.
func checkVersionLine(text, prefix string) (bool, error) {
	line, _, _ := strings.Cut(text, "\n")
	number, found := strings.CutPrefix(line, prefix)
	version, _ := strconv.Atoi(strings.TrimSpace(number))
	if found && version > formatVersion {
		return false, newerError(version)
	}
	return text == versionLine(prefix), nil
}

func versionLine(prefix string) string { return prefix + strconv.Itoa(formatVersion) + "\n" }

func newerError(version int) error {
	return fmt.Errorf("%w (format %d; this one reads format %d)", ErrNewer, version, formatVersion)
}

func writeMarker(dir string) error {
	draft := filepath.Join(dir, uniqueName(markerName+"."))
	err := os.WriteFile(draft, []byte(versionLine(markerPrefix)), 0o666)
	if err == nil {
		err = renameFile(draft, filepath.Join(dir, markerName))
	}
	if err != nil {
		_ = files.remove(draft)
	}
	return err
}

// list returns the sorted names in dir that have the prefix.
func list(dir, prefix string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	var names []string
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), prefix) {
			names = append(names, entry.Name())
		}
	}
	return names, err
}
