package main

import (
	"bufio"
	"os"
	"os/exec"
	"reflect"
	"strings"
	"testing"

	"github.com/nats-io/nats-server/v2/server"
)

const queuePassword = "s3cret"

// startQueue starts a server on loopback, and returns its URL with credentials.
func startQueue(t *testing.T) string {
	t.Helper()
	return "nats://ann:" + queuePassword + "@" + startServer(t, &server.Options{Username: "ann", Password: queuePassword})
}

func startWorker(t *testing.T, url string) *exec.Cmd {
	t.Helper()
	worker := programProcess(t, "worker", "--threads", "1")
	worker.Env = append(worker.Env, "NATS_URL="+url)
	stderr, err := worker.StderrPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := worker.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = worker.Wait() })
	if line, _ := bufio.NewReader(stderr).ReadString('\n'); !strings.HasPrefix(line, "Taking jobs from nats://127.0.0.1:") {
		t.Fatalf("the worker says %q", line)
	}
	return worker
}

// proved drops the fields that depend on what a table held.
func proved(records []map[string]any) []map[string]any {
	for _, record := range records {
		for _, field := range []string{"nodes", "time_ms", "best", "pv", "depth", "plies_at_least"} {
			delete(record, field)
		}
	}
	return records
}

func TestAQueueGivesWhatOneMachineGives(t *testing.T) {
	url := startQueue(t)
	worker := startWorker(t, url)
	rows, err := os.ReadFile(repositoryRoot + "/positions/cases/traps.tsv")
	if err != nil {
		t.Fatal(err)
	}
	review := []string{"annotate", exampleGameFile, "--json", "--nodes", "500", "--threads", "1", "--no-store"}
	queue := []string{"--queue", url, "--queue-wait", "1m"}
	if got, want := runProgram(t, append(review, queue...)...).wantStatus(exitDone), runProgram(t, review...); got.stdout != want.stdout {
		t.Errorf("the review is\n%s\nwant\n%s", got.stdout, want.stdout)
	}

	solve := []string{"solve", tempFile(t, "rows.tsv", string(rows)+"broken\trow\n"), "--json"}
	want := proved(runProgram(t, solve...).wantStatus(exitFailed).records())
	solve = append(solve, "--store", t.TempDir(), "--job-nodes", "500")
	if got := proved(runProgram(t, append(solve, queue...)...).wantStatus(exitFailed).records()); !reflect.DeepEqual(got, want) {
		t.Errorf("the answers are\n%v\nwant\n%v", got, want)
	}
	if err := worker.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	if got := proved(runProgram(t, append(solve, queue...)...).wantStderr("Jobs sent: 0.").records()); !reflect.DeepEqual(got, want) {
		t.Errorf("the store's answers are\n%v\nwant\n%v", got, want)
	}
}

func TestQueueTroubleIsExplainedWithoutCredentials(t *testing.T) {
	url := startQueue(t)
	bare := strings.TrimPrefix(url, "nats://")
	for _, c := range []struct {
		args   []string
		status int
		want   string
	}{
		{[]string{"solve", "5-5", "--rules", "standard", "--queue", url, "--queue-wait", "50ms"}, exitFailed, "no worker is connected"},
		{[]string{"annotate", "5-5", "--queue", url, "--queue-wait", "50ms"}, exitFailed, "no worker is connected"},
		{[]string{"worker", "--queue", strings.Replace(url, "ann", "bob", 1)}, exitFailed, "refused the credentials"},
		{[]string{"worker", "--queue", strings.Replace(url, "@", "/@", 1)}, exitUsage, "must be a URL"},
		{[]string{"worker", url}, exitUsage, "takes no arguments"},
		{[]string{"worker", bare}, exitUsage, "takes no arguments"},
		{[]string{"solve", "5-5", "--queue-wait", bare, "--queue", url}, exitUsage, "***@"},
		{[]string{"solve", "5-5", "--rules", bare}, exitUsage, "***@"},
		{[]string{"solve", repositoryRoot + "/positions/examples/endgame.txt", url, bare}, exitFailed, "***@"},
		{[]string{"annotate", bare}, exitFailed, "***@"},
		{[]string{bare}, exitUsage, "***@"},
		{[]string{"worker"}, exitUsage, "needs --queue"},
		{[]string{"solve", "5-5", "--queue", url, "--job-nodes", "0"}, exitUsage, "more than 0"},
	} {
		if o := runProgram(t, c.args...).wantStatus(c.status).wantStderr(c.want); strings.Contains(o.stdout+o.stderr, queuePassword) {
			t.Errorf("%q shows the password: %s%s", c.args, o.stdout, o.stderr)
		}
	}
}
