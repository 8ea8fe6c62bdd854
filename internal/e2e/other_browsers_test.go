package e2e

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"
)

// driver is a browser under WebDriver, which WebKit speaks over HTTP and Firefox over its Marionette socket.
type driver struct {
	t    *testing.T
	send func(command command, params object) (json.RawMessage, error)
}

type (
	object  = map[string]any
	command struct{ path, marionette string }
)

var (
	navigate       = command{"url", "Navigate"}
	executeScript  = command{"execute/sync", "ExecuteScript"}
	performActions = command{"actions", "PerformActions"}
)

func TestEachGameInOtherBrowsers(t *testing.T) {
	t.Parallel()
	for name, start := range map[string]func(*testing.T) driver{"Firefox": startFirefox, "WebKit": startWebKit} {
		t.Run(name, func(t *testing.T) {
			needHtmx(t)
			s := serve(t)
			playEachGame(start(t), s)
		})
	}
}

// recordErrors keeps a page's errors in its tab, those on leaving it included. WebDriver has no console.
const recordErrors = `for (const type of ["error", "unhandledrejection", "htmx:error", "htmx:sse:error"]) {
	addEventListener(type, (e) => sessionStorage.setItem("error", type + ": " + (e.message ?? e.reason ?? e.detail.error)));
}`

func playEachGame(d driver, s *server) {
	open := func(room string) {
		d.must(navigate, object{"url": "http://" + s.addr + room})
		d.until(`document.querySelector("#room[data-live]")`)
		d.run(recordErrors)
	}

	open(s.post("/nonogram", "puzzle", "3x2:2/1/1/3/1"))
	d.drag("#c0-0", "#c0-2")
	d.drag("#c1-0", "#c1-0")
	d.until(`document.querySelector("#outcome[data-solved]")`)
	d.drag("[data-opens=share]", "[data-opens=share]")
	d.until(`document.querySelector("#share[open]")`)

	open(s.post("/robots", "board", "R.*"))
	d.drag("#play", "#play")
	d.until(`document.querySelector("#results")?.textContent.includes("Clean in")`)

	open(s.post("/retroscreen", "width", "4", "height", "2"))
	d.drag("#command", "#command")
	d.press("new x 1 0 2 1\uE007") // WebDriver's Enter
	d.until(`document.querySelector("#screen").textContent.startsWith("-xx-")`)
	d.drag(".brand", ".brand")
	d.until(`document.querySelector("#start-nonogram")`)

	if failure := string(d.run(`return sessionStorage.getItem("error")`)); failure != "null" {
		d.t.Error(failure)
	}
}

func (d driver) must(command command, params object) json.RawMessage {
	d.t.Helper()
	value, err := d.send(command, params)
	if err != nil {
		d.t.Fatal(err)
	}
	return value
}

func (d driver) run(script string, args ...any) json.RawMessage {
	d.t.Helper()
	return d.must(executeScript, object{"script": script, "args": append([]any{}, args...)})
}

func (d driver) until(condition string) {
	d.t.Helper()
	await(d.t, condition, func() bool {
		value, _ := d.send(executeScript, object{"script": "return Boolean(" + condition + ")", "args": []any{}})
		return string(value) == "true"
	})
}

// drag moves the mouse, with its button down, from one element to another.
func (d driver) drag(from, to string) {
	d.t.Helper()
	moveTo := func(selector string) object {
		element := d.run(`const e = document.querySelector(arguments[0]); e.scrollIntoView({block: "nearest"}); return e`, selector)
		return object{"type": "pointerMove", "origin": element, "x": 0, "y": 0}
	}
	steps := []object{moveTo(from), {"type": "pointerDown", "button": 0}, moveTo(to), {"type": "pointerUp", "button": 0}}
	d.must(performActions, object{"actions": []object{{"type": "pointer", "id": "mouse", "actions": steps}}})
}

func (d driver) press(keys string) {
	d.t.Helper()
	var steps []object
	for _, key := range keys {
		steps = append(steps, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	d.must(performActions, object{"actions": []object{{"type": "key", "id": "keyboard", "actions": steps}}})
}

func await(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * patience); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("never came: %s", what)
		}
	}
}

// launchProgram runs a program, with a home of its own, until the test ends. It returns the file of its output.
func launchProgram(t *testing.T, env []string, name string, args ...string) string {
	t.Helper()
	if _, err := exec.LookPath(name); err != nil {
		giveUp(t, name+" was not found")
	}
	home := t.TempDir()
	output, err := os.Create(filepath.Join(home, "output"))
	if err != nil {
		t.Fatal(err)
	}
	defer output.Close()
	ctx, stop := context.WithCancel(context.Background())
	program := exec.CommandContext(ctx, name, args...)
	program.Env = append(append(os.Environ(), "HOME="+home), env...)
	program.Stdout, program.Stderr = output, output
	program.Cancel = func() error { return program.Process.Signal(os.Interrupt) }
	program.WaitDelay = 5 * time.Second
	t.Cleanup(func() { stop(); _ = program.Wait() })
	if err := program.Start(); err != nil {
		t.Fatal(err)
	}
	return output.Name()
}

// numberIn waits for a program to write a number, such as its port, on a line of a file.
func numberIn(t *testing.T, path string) (line string) {
	t.Helper()
	await(t, path, func() bool {
		text, _ := os.ReadFile(path)
		line = regexp.MustCompile(`(?m)^\d+$`).FindString(string(text))
		return line != ""
	})
	return line
}

func startFirefox(t *testing.T) driver {
	profile := t.TempDir()
	const preferences = `user_pref("marionette.port", 0);
		user_pref("network.dns.disabled", true);
		user_pref("network.proxy.type", 0);`
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(preferences), 0o600); err != nil {
		t.Fatal(err)
	}
	launchProgram(t, nil, "firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", profile)
	conn, err := net.Dial("tcp", "127.0.0.1:"+numberIn(t, filepath.Join(profile, "MarionetteActivePort")))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })

	// A message is its length, a colon and JSON. The first is a greeting.
	in := bufio.NewReader(conn)
	receive := func(message any) error {
		var length int64
		if _, err := fmt.Fscanf(in, "%d:", &length); err != nil {
			return err
		}
		return json.NewDecoder(io.LimitReader(in, length)).Decode(message)
	}
	if err := receive(new(object)); err != nil {
		t.Fatal(err)
	}
	d := driver{t, func(command command, params object) (json.RawMessage, error) {
		request, _ := json.Marshal([]any{0, 0, "WebDriver:" + command.marionette, params})
		_ = conn.SetDeadline(time.Now().Add(2 * patience))
		_, _ = fmt.Fprintf(conn, "%d:%s", len(request), request) // a failure shows in the answer
		var failure object
		var result struct{ Value json.RawMessage }
		if err := receive(&[]any{nil, nil, &failure, &result}); err != nil || failure != nil {
			return nil, fmt.Errorf("%s: %v %v", command.marionette, err, failure["message"]) //nolint:errorlint // either may be nil
		}
		return result.Value, nil
	}}
	d.must(command{marionette: "NewSession"}, object{})
	return d
}

func startWebKit(t *testing.T) driver {
	browsers, _ := filepath.Glob("/usr/lib/*/webkit2gtk-4.*/MiniBrowser")
	if _, err := exec.LookPath("WebKitWebDriver"); err != nil || len(browsers) == 0 {
		giveUp(t, "WebKitGTK's driver and MiniBrowser were not found")
	}
	display := "DISPLAY=:" + numberIn(t, launchProgram(t, nil, "Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"))

	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	_, port, _ := net.SplitHostPort(free.Addr().String())
	_ = free.Close()
	env := []string{display, "no_proxy=127.0.0.1", "WEBKIT_DISABLE_COMPOSITING_MODE=1"}
	launchProgram(t, env, "WebKitWebDriver", "--port="+port)

	address := "http://127.0.0.1:" + port + "/session"
	call := func(method, path string, params object) (json.RawMessage, error) {
		body, _ := json.Marshal(params)
		request, _ := http.NewRequest(method, address+path, bytes.NewReader(body))
		response, err := (&http.Client{Timeout: 2 * patience}).Do(request)
		if err != nil {
			return nil, err
		}
		defer response.Body.Close()
		var result struct{ Value json.RawMessage }
		if err := json.NewDecoder(response.Body).Decode(&result); err != nil || response.StatusCode == http.StatusOK {
			return result.Value, err
		}
		return nil, fmt.Errorf("%s: %s", path, result.Value)
	}
	options := object{"binary": browsers[0], "args": []string{"--automation", "--geometry=1280x900"}}
	var session struct{ SessionID string }
	await(t, "a WebKit session", func() bool {
		value, err := call(http.MethodPost, "", object{"capabilities": object{"alwaysMatch": object{"webkitgtk:browserOptions": options}}})
		return err == nil && json.Unmarshal(value, &session) == nil
	})
	address += "/" + session.SessionID
	t.Cleanup(func() { _, _ = call(http.MethodDelete, "", nil) })
	return driver{t, func(command command, params object) (json.RawMessage, error) {
		return call(http.MethodPost, "/"+command.path, params)
	}}
}
