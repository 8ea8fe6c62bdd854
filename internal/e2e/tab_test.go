package e2e

import (
	"context"
	"fmt"
	"time"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"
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

// chooseFile gives a file to a field.
func (b *tab) chooseFile(selector, path string) {
	b.t.Helper()
	b.until(`document.querySelector(%q)`, selector)
	field := eval[*runtime.RemoteObject](b, `document.querySelector(%q)`, selector)
	_, err := chromedp.Call(b.ctx, dom.SetFileInputFiles, dom.SetFileInputFilesParams{ObjectID: field.ObjectID, Files: []string{path}})
	b.must(err)
}
