package main

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// asProgram, set in the environment, turns the test binary into the real program.
const asProgram = "UTTT_TEST_AS_PROGRAM"

// repositoryRoot is the way from this package to the files of the repository.
const repositoryRoot = "../.."

// longestProcess keeps a failing test from leaving a search to run on.
const longestProcess = time.Minute

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
	}
	os.Exit(m.Run())
}

// call is a run of the program inside the test process. The zero value has no
// input, no environment, and a new store of its own.
type call struct {
	ctx   context.Context
	stdin string
	env   map[string]string
}

// outcome is what a run left behind.
type outcome struct {
	t              *testing.T
	args           []string
	stdout, stderr string
	status         int
}

// runProgram runs a command line with the zero call.
func runProgram(t *testing.T, args ...string) outcome {
	t.Helper()
	return call{}.run(t, args...)
}

func (c call) run(t *testing.T, args ...string) outcome {
	t.Helper()
	if c.ctx == nil {
		c.ctx = t.Context()
	}
	var stdout, stderr bytes.Buffer
	status := run(c.ctx, args, system{stdin: strings.NewReader(c.stdin), stdout: &stdout, stderr: &stderr, getenv: testEnvironment(t, c.env)})
	return outcome{t: t, args: args, stdout: stdout.String(), stderr: stderr.String(), status: status}
}

// testEnvironment keeps a run away from the store of whoever runs the tests.
func testEnvironment(t *testing.T, env map[string]string) func(string) string {
	storeDir := filepath.Join(t.TempDir(), "store")
	return func(name string) string {
		if value, set := env[name]; set || name != "UTTT_STORE" {
			return value
		}
		return storeDir
	}
}

func (o outcome) wantStatus(status int) outcome {
	o.t.Helper()
	if o.status != status {
		o.t.Fatalf("%q: exit status %d, want %d\nstdout: %s\nstderr: %s", o.args, o.status, status, o.stdout, o.stderr)
	}
	return o
}

func (o outcome) wantStdout(parts ...string) outcome {
	o.t.Helper()
	o.wantParts("stdout", o.stdout, parts)
	return o
}

func (o outcome) wantStderr(parts ...string) outcome {
	o.t.Helper()
	o.wantParts("stderr", o.stderr, parts)
	return o
}

func (o outcome) wantParts(stream, text string, parts []string) {
	o.t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			o.t.Errorf("%q: %s lacks %q:\n%s", o.args, stream, part, text)
		}
	}
}

// records decodes standard output as one JSON object a line.
func (o outcome) records() []map[string]any {
	o.t.Helper()
	var records []map[string]any
	for line := range strings.Lines(o.stdout) {
		var record map[string]any
		if err := json.Unmarshal([]byte(line), &record); err != nil {
			o.t.Fatalf("%q: %v in %s", o.args, err, line)
		}
		records = append(records, record)
	}
	return records
}

// record decodes standard output as exactly one JSON object.
func (o outcome) record() map[string]any {
	o.t.Helper()
	records := o.records()
	if len(records) != 1 {
		o.t.Fatalf("%q: %d records, want 1\nstdout: %s\nstderr: %s", o.args, len(records), o.stdout, o.stderr)
	}
	return records[0]
}

// programProcess returns the real program, not yet started, with a new store of
// its own. It is killed when the test ends, or after longestProcess.
func programProcess(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), longestProcess)
	t.Cleanup(cancel)
	process := exec.CommandContext(ctx, self, args...)
	process.Env = append(os.Environ(), asProgram+"=1", "UTTT_RULES=", "UTTT_STORE="+filepath.Join(t.TempDir(), "store"))
	return process
}

// tempFile writes a file that lasts until the test ends, and returns its path.
func tempFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
