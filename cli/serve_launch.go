package cli

import (
	"context"
	"fmt"
	"net"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/alecthomas/kong"
	"github.com/cli/browser"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/lan"
)

const (
	usualPort = 8080
	// sparePorts is how many ports after the usual one are tried, before any that is free.
	sparePorts = 20
	// startingTime is how long a second start waits for the first to serve, as after a double click too many.
	startingTime = 3 * time.Second

	// The endings of the files beside a SQLite database: lan.Settings, and the address of the server that has it open.
	settingsFile = "-launch"
	addressFile  = "-address"
)

// byHand reports whether a person started the server, and set nothing about where it is to be found.
func (c *serveCommand) byHand(call *kong.Context, t *terminal) bool {
	hosted := os.Getenv("GRILLA_ADDR") != "" || c.PublicURL.url != nil || len(c.TrustedProxies) > 0 || c.TLSCert != "" || !c.inFile()
	noFlags := len(call.Args) == 0 || len(call.Args) == 1 && call.Args[0] == "serve"
	return noFlags && !hosted && interactive(t.in) && interactive(t.out)
}

func (c *serveCommand) inFile() bool { return !strings.Contains(c.DB, "://") }

// launch listens on this computer alone, at the port of last time if it is free, and remembers the one that it gets.
func (c *serveCommand) launch(t *terminal) (*listener, lan.Settings, error) {
	settings, err := lan.Load(c.DB + settingsFile)
	if err != nil {
		return nil, settings, unreadable(c.DB+settingsFile, err)
	}
	var ports []int
	if settings.Port != 0 {
		ports = append(ports, settings.Port)
	}
	for spare := range sparePorts + 1 {
		ports = append(ports, usualPort+spare)
	}
	site := &listener{}
	for _, port := range append(ports, 0) {
		if site.socket, err = net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(port)); err == nil {
			break
		}
	}
	if err != nil {
		return nil, settings, domain.Refuse("serve.cannot_listen", "Address", c.Addr, "Error", listenCause(err))
	}
	if settings.Port != 0 && settings.Port != site.port() {
		t.notice(t.lang.T("serve.port_changed", "Old", settings.Port, "New", site.port()))
	}
	settings.Port = site.port()
	if err := settings.Save(); err != nil { // a full disk must not keep the teacher from their rooms
		t.notice(t.lang.Explain(unwritable(c.DB+settingsFile, err)))
	}
	return site, settings, nil
}

// publishAddress tells a later start by hand where this server is, until the returned function is called.
func (c *serveCommand) publishAddress(site *listener) (withdraw func()) {
	if !c.inFile() || os.WriteFile(c.DB+addressFile, []byte(site.localURL()+"\n"), 0o600) != nil {
		return func() {} // that start is then refused, and told why
	}
	return func() { _ = os.Remove(c.DB + addressFile) } // one that stays leads nowhere, and is passed over
}

// openRunning opens the browser on the server that has the database already. It returns refusal if there is none to find.
func (c *serveCommand) openRunning(ctx context.Context, t *terminal, refusal error) error {
	for start := time.Now(); time.Since(start) < startingTime && ctx.Err() == nil; time.Sleep(100 * time.Millisecond) {
		published, _ := os.ReadFile(c.DB + addressFile)
		address, err := url.Parse(strings.TrimSpace(string(published)))
		if err != nil || address.Scheme != "http" && address.Scheme != "https" {
			continue
		}
		connection, err := net.DialTimeout("tcp", address.Host, time.Second)
		if err != nil {
			continue
		}
		_ = connection.Close() // it only showed that the server is there
		link := address.String()
		if settings, err := lan.Load(c.DB + settingsFile); err == nil && strconv.Itoa(settings.Port) == address.Port() {
			link = hostLink(link, settings)
		}
		if _, err := fmt.Fprintln(t.out, t.lang.T("serve.already", "URL", address)); err != nil {
			return err
		}
		select { // some openers last as long as the browser
		case <-openBrowser(t, link):
		case <-time.After(startingTime):
		}
		return nil
	}
	return refusal
}

// hostLink is the link that makes a browser of this computer the one that may open the server to the network.
func hostLink(origin string, settings lan.Settings) string {
	return origin + "/network/" + settings.Key
}

// openBrowser prints a link too, as there is no telling whether a browser really shows it. Its channel is closed when the opener has ended.
func openBrowser(t *terminal, link string) <-chan struct{} {
	t.notice(t.lang.T("serve.opening", "URL", link))
	browser.Stdout, browser.Stderr = nil, nil // to the null device: a pipe would break under the browser when Grilla ends
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		_ = browser.OpenURL(link)
	}()
	return ended
}
