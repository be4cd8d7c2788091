package main

import (
	"cmp"
	"errors"
	"path/filepath"
	"runtime"
)

// storeDir returns --store, else UTTT_STORE, else a place in the user's data directory.
func (in *invocation) storeDir() (string, error) {
	if dir := cmp.Or(in.storeFlag, in.getenv("UTTT_STORE")); dir != "" {
		return dir, nil
	}
	data := dataDir(runtime.GOOS, in.getenv)
	if data == "" {
		return "", errors.New("there is no home directory to keep a store in: give --store DIR or set UTTT_STORE")
	}
	return filepath.Join(data, programName, "store"), nil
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
