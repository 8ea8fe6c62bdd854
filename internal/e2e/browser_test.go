package e2e

import (
	"context"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"github.com/grilla/grilla/static"
)

const (
	lanHost  = "grilla.test"
	patience = 30 * time.Second // for anything that should happen at once, on a busy machine
)

// chromium is the one browser that all tests share. It starts on first use.
var chromium struct {
	once  sync.Once
	ctx   context.Context
	close func()
	err   error
}

func TestMain(m *testing.M) {
	m.Run()
	if chromium.close != nil {
		chromium.close()
	}
}

func findChromium() string {
	for _, name := range []string{
		os.Getenv("GRILLA_CHROMIUM"),
		"chromium-headless-shell", // the same engine without a window around it, which takes much less work
		"chromium", "chromium-browser", "google-chrome", "chrome",
		"/Applications/Chromium.app/Contents/MacOS/Chromium", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
	} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

// launch starts the browser as people run it for a benchmark, and with less work to do for a test.
func launch(benchmark bool) {
	// Each window would otherwise render an address bar that nobody sees, which costs as much as the page.
	unused := "Translate,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,WebUIReloadButton,InitialWebUI,PreloadTopChromeWebUI"
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(findChromium()),
		chromedp.DisableGPU,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // it will not start as root otherwise
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("disable-features", unused),
		// One name leads to the test's server, and no other leads anywhere.
		chromedp.Flag("host-resolver-rules", "MAP "+lanHost+" 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	)
	if !benchmark {
		options = append(options,
			// A test's page is gone before optimised code or a spare process would repay its cost.
			chromedp.Flag("js-flags", "--no-maglev --no-turbofan --single-threaded-gc"),
			chromedp.Flag("disable-features", unused+",SpareRendererForSitePerProcess"),
			// Fewer processes pass fewer messages.
			chromedp.Flag("in-process-gpu", true),
			chromedp.Flag("enable-features", "NetworkServiceInProcess2"),
			// With no GPU, the fade of each hovered button costs more than its click. See withMotion.
			chromedp.Flag("force-prefers-reduced-motion", true),
		)
	}
	allocator, closeAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeBrowser := chromedp.NewContext(allocator)
	chromium.ctx, chromium.err = ctx, chromedp.Do(ctx)
	chromium.close = func() { closeBrowser(); closeAllocator() }
}

// giveUp skips a test that lacks a program, except in CI, where it fails.
func giveUp(t testing.TB, reason string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatal(reason)
	}
	t.Skip(reason)
}

func needHtmx(t testing.TB) {
	t.Helper()
	if len(static.Remote()) > 0 {
		giveUp(t, "htmx is not installed: run `make assets`")
	}
}

func needBrowser(t testing.TB) {
	t.Helper()
	if findChromium() == "" {
		giveUp(t, "Chromium was not found: install it, or name it in GRILLA_CHROMIUM")
	}
	needHtmx(t)
	_, benchmark := t.(*testing.B)
	if chromium.once.Do(func() { launch(benchmark) }); chromium.err != nil {
		t.Fatal(chromium.err)
	}
}

// tab is one page in the browser. The test fails if its console shows an error.
type tab struct {
	t      testing.TB
	server *server
	ctx    context.Context

	mu        sync.Mutex
	errors    []string
	tolerated []string
}

// browser returns the tab of a new visitor, with no cookie yet, at 1280×800.
func (s *server) browser() *tab {
	s.t.Helper()
	needBrowser(s.t)
	return s.newTab(chromium.ctx, chromedp.WithNewBrowserContext())
}

// sibling returns another tab of the same visitor.
func (b *tab) sibling(options ...chromedp.ContextOption) *tab {
	return b.server.newTab(b.ctx, options...)
}

func (s *server) newTab(parent context.Context, options ...chromedp.ContextOption) *tab {
	s.t.Helper()
	ctx, closeTab := chromedp.NewContext(parent, options...)
	// A refusal is an answer like any other, but Chromium logs its status.
	b := &tab{t: s.t, server: s, ctx: ctx, tolerated: []string{"status of 422"}}
	b.must(chromedp.Do(ctx))
	// chromedp follows every style, node and request, which slows the page and which few tests need.
	for _, disable := range []string{css.Disable.Method, dom.Disable.Method, network.Disable.Method} {
		b.must(chromedp.FromContext(ctx).Target.Call(ctx, disable, nil, nil))
	}
	messages := chromedp.Console(ctx)
	var listening sync.WaitGroup
	listening.Go(func() {
		for message, err := range messages {
			if err == nil && (message.Type == chromedp.ConsoleError || message.IsException()) {
				b.logError(message.String())
			}
		}
	})
	s.t.Cleanup(func() {
		closeTab()
		listening.Wait()
		for _, text := range b.errors {
			s.t.Errorf("in the console: %s", text)
		}
	})
	b.resize(1280, 800)
	return b
}

func (b *tab) logError(text string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, expected := range b.tolerated {
		if strings.Contains(text, expected) {
			return
		}
	}
	b.errors = append(b.errors, text)
}

// expectErrors lets console errors that hold any of these texts pass from now on.
func (b *tab) expectErrors(texts ...string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.tolerated = append(b.tolerated, texts...)
}

func (b *tab) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

// withoutScripts turns the pages' scripts off. The test's own still run, but not their timers.
func (b *tab) withoutScripts() *tab {
	b.t.Helper()
	_, err := chromedp.Call(b.ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	b.must(err)
	return b
}

// withMotion turns on the transitions and animations, which other tabs ask to go without.
func (b *tab) withMotion() *tab {
	b.t.Helper()
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-reduced-motion", Value: "no-preference"}}})
	b.must(err)
	return b
}

// speaking makes the browser ask for a language.
func (b *tab) speaking(language string) *tab {
	b.t.Helper()
	_, err := chromedp.Call(b.ctx, emulation.SetUserAgentOverride, emulation.SetUserAgentOverrideParams{UserAgent: "Chromium", AcceptLanguage: language})
	b.must(err)
	return b
}

func (b *tab) resize(width, height int64) {
	b.t.Helper()
	b.do(chromedp.EmulateViewport(width, height))
}
