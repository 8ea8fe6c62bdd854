package cli

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"
	"github.com/creack/pty"
)

// inOwnNetwork runs a test again in a network namespace that has Docker's bridge, a VPN, a cable and Wi-Fi, in
// that order. It reports whether this is that second run.
func inOwnNetwork(t *testing.T) bool {
	t.Helper()
	if os.Getenv("GRILLA_TEST_NAMESPACE") != "" {
		ip(t, "link set lo up")
		for i, name := range []string{"docker0", "tun0", "eth0", "wlan0"} {
			ip(t, fmt.Sprintf("link add %s type veth peer name far%d", name, i), fmt.Sprintf("link set far%d up", i),
				fmt.Sprintf("addr add 10.0.%d.1/24 dev %s", i, name), "link set "+name+" up")
		}
		eventually(t, "the Wi-Fi to be up", func() bool {
			wifi, err := net.InterfaceByName("wlan0")
			return err == nil && wifi.Flags&net.FlagRunning != 0
		})
		t.Chdir(t.TempDir())
		return true
	}
	isolated := func(name string, args ...string) ([]byte, error) {
		cmd := exec.CommandContext(t.Context(), name, args...)
		cmd.Env = append(os.Environ(), "GRILLA_TEST_NAMESPACE=1", "LC_ALL=C")
		cmd.SysProcAttr = &syscall.SysProcAttr{
			Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNET,
			UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
			GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
		}
		return cmd.CombinedOutput()
	}
	if out, err := isolated("ip", "link", "add", "type", "veth"); err != nil {
		t.Skipf("this machine gives no network namespace: %v %s", err, out)
	}
	if out, err := isolated(os.Args[0], "-test.v", "-test.timeout=3m", "-test.run", "^"+t.Name()+"$"); err != nil || !strings.Contains(string(out), "--- PASS") {
		t.Errorf("%v:\n%s", err, out)
	}
	return false
}

func ip(t *testing.T, commands ...string) {
	t.Helper()
	for _, command := range commands {
		if out, err := exec.CommandContext(t.Context(), "ip", strings.Fields(command)...).CombinedOutput(); err != nil {
			t.Fatalf("ip %s: %v %s", command, err, out)
		}
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			t.Fatal("gave up waiting for", what)
		}
	}
}

// startByHand runs the program in a terminal, with no flags, and returns the link that it gave the browser.
func startByHand(t *testing.T) (link string, stop func()) {
	t.Helper()
	bin := t.TempDir()
	opened := filepath.Join(bin, "opened")
	if err := os.WriteFile(filepath.Join(bin, "xdg-open"), []byte("#!/bin/sh\necho \"$1\" >'"+opened+"'\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	screen, tty, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan int, 1)
	go func() {
		defer close(ended)
		defer screen.Close()
		ended <- Run(ctx, []string{"grilla"}, tty, tty, t.Output())
	}()
	stop = func() {
		cancel()
		if status := <-ended; status != 0 {
			t.Errorf("status %d", status)
		}
	}
	t.Cleanup(stop)
	eventually(t, "the browser", func() bool {
		text, _ := os.ReadFile(opened)
		link = strings.TrimSpace(string(text))
		return link != ""
	})
	return link, stop
}

// surfer is a browser with its own cookies.
type surfer struct {
	t *testing.T
	http.Client
}

func newSurfer(t *testing.T) *surfer {
	jar, _ := cookiejar.New(nil)
	return &surfer{t, http.Client{Jar: jar, Transport: &http.Transport{DisableKeepAlives: true}}}
}

// visit follows a link, or sends a form. It returns nil if the server cannot be reached, or answers with an error.
func (s *surfer) visit(link string, form ...string) *goquery.Document {
	request, _ := http.NewRequestWithContext(s.t.Context(), http.MethodGet, link, nil)
	if form != nil {
		request, _ = http.NewRequestWithContext(s.t.Context(), http.MethodPost, link, strings.NewReader(url.Values{form[0]: {form[1]}}.Encode()))
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	request.Header.Set("Accept", "text/html")
	answer, err := s.Do(request)
	if err != nil {
		return nil
	}
	defer answer.Body.Close()
	page, _ := goquery.NewDocumentFromReader(answer.Body)
	if page.Url = answer.Request.URL; answer.StatusCode != http.StatusOK {
		return nil
	}
	return page
}

func TestATeacherGoesFromStartingToAPhoneWithNoFlag(t *testing.T) {
	if !inOwnNetwork(t) {
		return
	}
	other, err := net.Listen("tcp", "127.0.0.1:8080")
	if err != nil {
		t.Fatal(err)
	}
	const home, wifi, vpn = "http://127.0.0.1:8081", "http://10.0.3.1:8081", "http://10.0.1.1:8081"
	link, stop := startByHand(t)
	teacher, phone := newSurfer(t), newSurfer(t)
	if page := teacher.visit(link); page == nil || page.Url.String() != home+"/" || page.Find("#open-network").Length() != 1 {
		t.Fatalf("%s does not lead home, to the button", link)
	}
	if second, _ := startByHand(t); second != link {
		t.Errorf("a second start opens %s", second)
	}
	if phone.visit(home+"/network", "open", "1") != nil || phone.visit(wifi) != nil {
		t.Fatal("it is open before the teacher says so")
	}
	shows := func() string { return teacher.visit(home+"/me").Find("#me-link").AttrOr("value", "") }

	teacher.visit(home+"/network", "open", "1")
	if !strings.HasPrefix(shows(), wifi) || phone.visit(wifi) == nil || phone.visit(vpn) != nil || phone.visit("http://10.0.0.1:8081") != nil {
		t.Fatalf("it should be open on the Wi-Fi, and not on the VPN or the bridge; it shows %s", shows())
	}
	if page := phone.visit(strings.Replace(link, home, wifi, 1)); page.Find("#network").Length() > 0 || phone.visit(wifi+"/network", "open", "0") != nil {
		t.Error("the key works from the network")
	}

	stop()
	_ = other.Close()
	if again, _ := startByHand(t); again != link || phone.visit(wifi) == nil {
		t.Fatalf("after a restart it opens %s, and the phone should still get in", again)
	}
	ip(t, "addr del 10.0.3.1/24 dev wlan0", "addr add 10.0.3.2/24 dev wlan0")
	eventually(t, "the new address", func() bool { return strings.HasPrefix(shows(), "http://10.0.3.2:8081") })
	teacher.visit(home+"/network", "address", "10.0.1.1")
	if !strings.HasPrefix(shows(), vpn) || phone.visit(vpn) == nil {
		t.Errorf("with the VPN chosen, it shows %s", shows())
	}

	stream, err := http.Get(strings.Replace(teacher.visit(home+"/retroscreen", "width", "10").Url.String(), home, vpn, 1) + "/events") //nolint:noctx // the switch ends it
	if err != nil || stream.StatusCode != http.StatusOK {
		t.Fatal(stream, err)
	}
	defer stream.Body.Close()
	teacher.visit(home+"/network", "open", "0")
	_, _ = io.Copy(io.Discard, stream.Body)
	if phone.visit(vpn) != nil || phone.visit("http://10.0.3.2:8081") != nil || !strings.HasPrefix(shows(), home) {
		t.Error("it is still open after it was switched off")
	}
}

func TestWithAnAddressThereIsNoButtonAndTheRealInterfaceIsShown(t *testing.T) {
	if !inOwnNetwork(t) {
		return
	}
	s := serveWith(t, "--addr", ":8080")
	if shown := s.nextURL(); shown != "http://10.0.3.1:8080" {
		t.Errorf("it prints %s", shown)
	}
	teacher := newSurfer(t)
	if page := teacher.visit(s.url+"/network", "address", "10.0.2.1"); page.Find("#network-address").Text() != "10.0.2.1:8080" || page.Find("#open-network, #shut-network").Length() > 0 {
		t.Errorf("with the cable chosen, it shows %q", page.Find("#network").Text())
	}
	ip(t, "link set wlan0 down", "link set far2 down")
	eventually(t, "a warning in place of the VPN's address", func() bool {
		return strings.Contains(teacher.visit(s.url+"/me").Find("#network").Text(), "not on a network that phones can reach")
	})
	if _, err := os.Stat("grilla.db" + settingsFile); err == nil {
		t.Error("a script's start left settings")
	}
}
