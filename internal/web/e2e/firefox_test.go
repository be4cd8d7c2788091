package e2e

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// firefoxSettings has Firefox choose a free port for Marionette, and reach no other machine.
const firefoxSettings = `user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("dom.ipc.processPrelaunch.enabled", false);
`

// firefox speaks Marionette, the protocol that Firefox has built in, so it needs no driver.
type firefox struct {
	t       *testing.T
	link    net.Conn
	replies *bufio.Reader
}

func startFirefox(t *testing.T) firefox {
	path, profile := findBrowser(t, "firefox-esr", "firefox"), t.TempDir()
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxSettings), 0o600); err != nil {
		t.Fatal(err)
	}
	process := exec.Command(path, "--headless", "--marionette", "--no-remote", "--profile", profile)
	process.Env = append(os.Environ(), "HOME="+profile)
	if err := process.Start(); err != nil {
		t.Fatal(err)
	}
	f := firefox{t: t}
	t.Cleanup(func() {
		// Asked to quit, it takes its helpers along and leaves the profile alone.
		if f.link != nil {
			f.send("Marionette:Quit", map[string]any{})
			defer f.link.Close()
		}
		defer time.AfterFunc(patience, func() { _ = process.Process.Kill() }).Stop()
		_ = process.Wait()
	})
	if !eventually(func() bool {
		port, err := os.ReadFile(filepath.Join(profile, "MarionetteActivePort"))
		if err == nil && len(port) > 0 {
			f.link, _ = net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
		}
		return f.link != nil
	}) {
		t.Fatal("Firefox did not start")
	}
	f.replies = bufio.NewReader(f.link)
	f.receive()
	f.call("WebDriver:NewSession", map[string]any{})
	f.call("WebDriver:SetTimeouts", map[string]any{"implicit": patience.Milliseconds()})
	return f
}

func (f firefox) send(command string, parameters any) {
	message, _ := json.Marshal([]any{0, 1, command, parameters})
	fmt.Fprintf(f.link, "%d:%s", len(message), message)
}

func (f firefox) receive() []byte {
	f.t.Helper()
	var size int64
	if _, err := fmt.Fscanf(f.replies, "%d:", &size); err != nil {
		f.t.Fatal(err)
	}
	message, _ := io.ReadAll(io.LimitReader(f.replies, size))
	return message
}

func (f firefox) call(command string, parameters any) (result struct{ Value any }) {
	f.t.Helper()
	f.send(command, parameters)
	var failure *struct{ Message string }
	if err := json.Unmarshal(f.receive(), &[]any{new(int), new(int), &failure, &result}); err != nil || failure != nil {
		f.t.Fatalf("%s %v: %v %v", command, parameters, err, failure)
	}
	return result
}

// find waits for an element, and returns its id.
func (f firefox) find(selector string) (id any) {
	f.t.Helper()
	for _, id = range f.call("WebDriver:FindElement", map[string]any{"using": "css selector", "value": selector}).Value.(map[string]any) {
		break
	}
	return id
}

func (f firefox) click(selector string) {
	f.t.Helper()
	f.call("WebDriver:ElementClick", map[string]any{"id": f.find(selector)})
}

func TestFirefox(t *testing.T) {
	f := startFirefox(t)
	f.call("WebDriver:Navigate", map[string]any{"url": serve(t, 0, quick, "").address})
	f.click(`[data-cell="40"][aria-label*="estimated"]`)
	f.click(`[data-cell="36"][aria-label*="estimated"]`)
	f.find(`[aria-label="5-1, O, last move"]`)
	f.call("WebDriver:Refresh", map[string]any{})
	f.find(`[aria-label="5-1, O, last move"]`)

	f.call("WebDriver:Navigate", map[string]any{"url": writePage(t, reviewed(t, exampleText(t), quick)) + fmt.Sprint("#ply=", blunderPly)})
	f.find(".board .choice.win")
	f.click("#better")
	f.click("#last")
	f.find(`[aria-label="Board. The game is drawn"]`)
	fits := `const {top, bottom, width, height} = document.querySelector(".board").getBoundingClientRect();
		return top >= 0 && bottom <= innerHeight && width > 300 && Math.abs(width - height) < 1`
	if f.call("WebDriver:ExecuteScript", map[string]any{"script": fits, "args": []any{}}).Value != true {
		t.Error("the board is not a square within the window")
	}
}
