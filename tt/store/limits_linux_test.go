package store

import (
	"fmt"
	"os/exec"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
)

// runConstrained runs a writer of 500 samples after a shell script, in which $2 is
// the store's directory. It must end well, and its warnings are returned.
func runConstrained(t *testing.T, dir, script string, launcher ...string) string {
	t.Helper()
	process := writer(t, dir, 0, 500, append(launcher, "sh", "-c", script+` && exec "$@"`, "sh")...)
	if err := process.Run(); err != nil {
		t.Fatalf("%v: %s", err, process.Stderr)
	}
	return fmt.Sprint(process.Stderr)
}

func TestMountsThatAreFullOrReadOnly(t *testing.T) {
	private := []string{"unshare", "--map-root-user", "--mount"}
	if exec.Command(private[0], append(private[1:], "mount", "-t", "tmpfs", "tmpfs", t.TempDir())...).Run() != nil {
		t.Skip("this system gives no private mounts")
	}
	const mount = `mount -t tmpfs -o size=%s tmpfs "$2"`
	for script, want := range map[string]string{
		fmt.Sprintf(mount, "16k"):                                 "new results stay in memory: no space left on device",
		fmt.Sprintf(mount, "96k"):                                 "cannot be compacted: no space left on device",
		fmt.Sprintf(mount, "1m"):                                  "",
		`mount --bind "$2" "$2" && mount -o remount,bind,ro "$2"`: "new results stay in memory: read-only file system",
	} {
		dir, _ := filledDir(t)
		if got := runConstrained(t, dir, script, private...); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: the warnings lack %q: %s", script, want, got)
		}
	}
}

func TestALimitOnFileSizeIsAWarning(t *testing.T) {
	dir := t.TempDir()
	if got := runConstrained(t, dir, "ulimit -f 2"); !strings.Contains(got, "file too large") {
		t.Errorf("warnings: %s", got)
	}
	if open(t, dir).count(samples(0, 500)) == 0 {
		t.Error("nothing was kept of what did fit")
	}
}

func TestTwoGigabytesOfAddressSpaceAreEnough(t *testing.T) {
	if info, _ := debug.ReadBuildInfo(); slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("the race detector needs more by itself")
	}
	dir := t.TempDir()
	if got := runConstrained(t, dir, "ulimit -v 2000000"); got != "" {
		t.Errorf("warnings: %s", got)
	}
	open(t, dir).wantAll(samples(0, 500))
}
