package e2e

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/grilla/grilla/static"
)

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	run(b, chromedp.Steps(steps...))
}

func run[T any](b *tab, action chromedp.Action[T]) T {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	value, err := chromedp.Run(ctx, action)
	b.must(err)
	return value
}

// eval returns the value of a JavaScript expression, built as by fmt.Sprintf. A promise is awaited.
func eval[T any](b *tab, format string, args ...any) T {
	b.t.Helper()
	return run(b, chromedp.Evaluate[T](fmt.Sprintf(format, args...), chromedp.EvalAwaitPromise))
}

// until waits, across page loads, for a JavaScript condition built as by fmt.Sprintf.
func (b *tab) until(format string, args ...any) {
	b.t.Helper()
	condition := fmt.Sprintf(format, args...)
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	for ctx.Err() == nil {
		if holds, _ := chromedp.Run(ctx, chromedp.Evaluate[bool]("Boolean("+condition+")")); holds {
			return
		}
		time.Sleep(20 * time.Millisecond)
	}
	b.t.Fatalf("never true: %s\nthe page says: %s", condition, eval[string](b, "document.body.innerText.slice(0, 600)"))
}

// open loads a path.
func (b *tab) open(path string) *tab {
	b.t.Helper()
	b.do(chromedp.Navigate(b.server.url(path)))
	return b
}

// live waits until the page is a room that follows its stream, and returns its path.
func (b *tab) live() string {
	b.t.Helper()
	b.until(`document.querySelector("#room[data-live]")`)
	return b.path()
}

func (b *tab) path() string {
	b.t.Helper()
	return eval[string](b, "location.pathname")
}

// sees waits for an element that is shown and holds the text.
func (b *tab) sees(selector, text string) {
	b.t.Helper()
	b.until(`[...document.querySelectorAll(%q)].some((e) => e.checkVisibility() && e.textContent.includes(%q))`, selector, text)
}

func (b *tab) text(selector string) string {
	b.t.Helper()
	return eval[string](b, `document.querySelector(%q).textContent.trim()`, selector)
}

// module returns a JavaScript expression for what one of the page's scripts exports.
func module(name string) string {
	return fmt.Sprintf("(await import(%q))", static.URL("js/"+name+".js"))
}

// withQueue is eval for an expression that calls move, as a game's script would.
func withQueue[T any](b *tab, format string, args ...any) T {
	b.t.Helper()
	return eval[T](b, "(async () => { const {move} = %s; return (%s); })()", module("moves"), fmt.Sprintf(format, args...))
}

// move queues a move, and does not wait for its answer.
func (b *tab) move(text string) {
	b.t.Helper()
	withQueue[bool](b, "move(%q), true", text)
}

func (b *tab) preferencesStored() {
	b.t.Helper()
	eval[bool](b, "(async () => (await %s.stored, true))()", module("preferences"))
}

// follow clicks something that loads a page, and waits for that page.
func (b *tab) follow(selector string) {
	b.t.Helper()
	eval[bool](b, "window.left = true")
	b.click(selector)
	b.until(`!window.left && document.readyState === "complete"`)
}

// press types on the keyboard; package kb names the other keys.
func (b *tab) press(keys string, options ...chromedp.KeyOption) {
	b.t.Helper()
	b.do(chromedp.KeyEvent(keys, options...))
}

// fill replaces a field's text by typing.
func (b *tab) fill(selector, text string) {
	b.t.Helper()
	b.click(selector)
	eval[bool](b, `(document.querySelector(%q).value = "", true)`, selector)
	b.press(text)
}

// audit checks the page, wide and narrow and in both themes, with axe-core and for
// sideways scrolling. With GRILLA_SHOTS it saves each as NAME-WIDTH-THEME.png.
func (b *tab) audit(name string) {
	b.t.Helper()
	axe, err := os.ReadFile("../../node_modules/axe-core/axe.min.js")
	b.must(err)
	eval[bool](b, "%s; true", axe)
	if key := untoldKey.FindString(eval[string](b, "document.body.textContent")); key != "" {
		b.t.Errorf("%s: the page shows %s, which the catalogue lacks", name, key)
	}
	// A theme changes only colours, so the other rules need each width and each theme once. The options
	// spare axe a report of what passed, and a search for audio that no page has.
	const allRules, colourRules = `{}`, `{runOnly: ["color-contrast", "link-in-text-block"]}`
	const check = `axe.run({...%s, resultTypes: ["violations"], selectors: false, preload: false}).then((result) =>
		result.violations.map((v) => v.id + ": " + v.nodes[0].html.slice(0, 200) + "\n" + v.nodes[0].failureSummary))`
	own, other := "dark", "light"
	if eval[string](b, "document.documentElement.dataset.theme") == other {
		own, other = other, own
	}
	for _, look := range []struct {
		width, height int64
		theme, rules  string
	}{{360, 740, own, colourRules}, {360, 740, other, allRules}, {1280, 800, other, colourRules}, {1280, 800, own, allRules}} {
		b.resize(look.width, look.height)
		b.setTheme(look.theme)
		shot := fmt.Sprintf("%s-%d-%s", name, look.width, look.theme)
		b.shoot(shot)
		for _, violation := range eval[[]string](b, check, look.rules) {
			b.t.Errorf("%s: %s", shot, violation)
		}
		if width := eval[int64](b, "document.documentElement.scrollWidth"); width > look.width {
			b.t.Errorf("%s: the page is %d px wide", shot, width)
		}
	}
}

// setTheme returns once the colours have stopped changing.
func (b *tab) setTheme(theme string) {
	b.t.Helper()
	eval[bool](b, `document.documentElement.dataset.theme = %q;
		document.getAnimations().forEach((a) => a instanceof CSSTransition && a.finish());
		new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done(true))))`, theme)
}

// shoot saves the whole page as NAME.png, if GRILLA_SHOTS names a folder.
func (b *tab) shoot(name string) {
	b.t.Helper()
	if folder := os.Getenv("GRILLA_SHOTS"); folder != "" {
		b.must(os.MkdirAll(folder, 0o755))
		b.must(os.WriteFile(filepath.Join(folder, name+".png"), run(b, chromedp.FullScreenshot(100)), 0o644))
	}
}

// untoldKey matches a message's key, which shows in place of a message that is missing.
var untoldKey = func() *regexp.Regexp {
	files, _ := filepath.Glob("../locale/messages/*.en.toml")
	for i, file := range files {
		files[i] = strings.TrimSuffix(filepath.Base(file), ".en.toml")
	}
	return regexp.MustCompile(`(` + strings.Join(files, "|") + `)\.[a-z_]{4,}`)
}()
