package upkeep

import (
	"cmp"
	"errors"
	"path/filepath"
	"runtime"
)

// Dir returns the store that is named, else UTTT_STORE, else a place in the user's data directory.
func Dir(named string, getenv func(string) string) (string, error) {
	if dir := cmp.Or(named, getenv("UTTT_STORE")); dir != "" {
		return dir, nil
	}
	data := dataDir(runtime.GOOS, getenv)
	if data == "" {
		return "", errors.New("there is no home directory to keep a store in: give --store DIR or set UTTT_STORE")
	}
	return filepath.Join(data, "uttt-analyze", "store"), nil
}

// dataDir returns where the system keeps a user's data, or "" if that is unknown.
func dataDir(goos string, getenv func(string) string) string {
	home := getenv("HOME")
	switch xdg := getenv("XDG_DATA_HOME"); {
	case filepath.IsAbs(xdg):
		return xdg
	case goos == "windows":
		return getenv("LOCALAPPDATA")
	case home == "":
		return ""
	case goos == "darwin":
		return filepath.Join(home, "Library", "Application Support")
	}
	return filepath.Join(home, ".local", "share")
}
