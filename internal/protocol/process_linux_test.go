package protocol

import (
	"os"
	"strings"
	"testing"
	"time"
)

func TestChildrenDieWithTheProgram(t *testing.T) {
	running, err := startProcess(mockCommand(t, "parent"))
	if err != nil {
		t.Fatal(err)
	}
	childID, err := running.ask(t.Context(), "", func(string) bool { return true })
	alive := func() bool {
		stat, err := os.ReadFile("/proc/" + childID + "/stat")
		return err == nil && !strings.Contains(string(stat), ") Z ")
	}
	began := err == nil && alive()
	running.end("")
	if !began {
		t.Fatalf("child %q did not start: %v", childID, err)
	}
	for deadline := time.Now().Add(30 * time.Second); alive(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("child %s is still running", childID)
		}
	}
}
