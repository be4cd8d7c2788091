package main

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// version is set by the linker in release builds.
var version string

func versionCommand() command {
	return command{
		name:     "version",
		summary:  "Print the version",
		examples: []string{"uttt-analyze --version"},
		formats:  []string{formatText},
		run: func(in *invocation) error {
			_, err := fmt.Fprintf(in.stdout, "%s %s (%s, %s/%s)\n", programName, programVersion(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
			return err
		},
	}
}

func programVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
