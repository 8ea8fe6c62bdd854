package e2e

// A page can move between measuring a place and pressing it: an answer arrives, or a script scrolls.
// So every press waits for a target that is still, and the page checks what the press hits. One that
// misses is kept from the page's own listeners, and made again.

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// target is a point on an element.
type target struct {
	selector string
	point    string // a JavaScript expression for its [x, y] in the window, given the element as e and its box as r
}

func middleOf(selector string) target {
	return target{selector, `[r.x + r.width / 2, r.y + r.height / 2]`}
}

// script returns a function's body that has the target's element, its point, and whether a place on the screen reaches it.
func (t target) script(body string) string {
	return fmt.Sprintf(`(() => {
		const element = () => document.querySelector(%q);
		const point = (e = element(), r = e.getBoundingClientRect()) => %s;
		const reaches = (x, y, e = element(), top = document.elementFromPoint(x, y)) =>
			Boolean(top) && (getComputedStyle(e).pointerEvents === "none" || [e, ...(e.labels ?? [])].some((own) => own.contains(top)));
		%s
	})()`, t.selector, t.point, body)
}

// sighting is where a target is, and what keeps it from being pressed.
type sighting struct {
	X, Y    float64
	Moving  bool
	Covered string // by this element
}

const sight = `
	if (!element()?.checkVisibility()) return {Moving: true};
	const box = element().getBoundingClientRect(), [x, y] = point();
	const beside = x < box.left || x > box.right || y < box.top || y > box.bottom; // a drag may leave its element
	if (!beside && !reaches(x, y)) element().scrollIntoView({block: "center", inline: "center", behavior: "instant"});
	const [X, Y] = point();
	const Moving = document.getAnimations().some(({effect, playState}) => playState === "running" && effect.target?.contains(element()) &&
		effect.getComputedTiming().endTime < Infinity && effect.getKeyframes().some((frame) => frame.transform || frame.translate || frame.scale));
	return {X, Y, Moving, Covered: reaches(X, Y) ? "" : document.elementFromPoint(X, Y)?.outerHTML.slice(0, 200) ?? "the window's edge"};`

// await scrolls a target into view, and waits until it is shown in the same place twice running.
func (b *tab) await(t target, uncovered bool) (x, y float64) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	last := sighting{Moving: true}
	for ; ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
		now, err := chromedp.Run(ctx, chromedp.Evaluate[sighting](t.script(sight)))
		if err != nil { // a page is loading
			continue
		}
		if now == last && !now.Moving && (now.Covered == "" || !uncovered) {
			return now.X, now.Y
		}
		last = now
	}
	b.t.Fatalf("%s is missing, moving or covered: %+v\nthe page says: %s", t.selector, last, eval[string](b, "document.body.innerText.slice(0, 600)"))
	return 0, 0
}

// place returns where a target is, once it is still. It is for the later points of a drag.
func (b *tab) place(t target) (x, y float64) {
	b.t.Helper()
	return b.await(t, false)
}

// centre returns where the middle of an element is, once it is still.
func (b *tab) centre(selector string) (x, y float64) {
	b.t.Helper()
	return b.place(middleOf(selector))
}

// guard judges the next press, and with whole its release too, unless a script has captured the pointer
// or taken the element away. From a miss onwards it swallows the pointer's events.
const guard = `
	window.aim?.stop.abort();
	const aim = window.aim = {stop: new AbortController(), missed: false}, [x, y, whole] = [%v, %v, %t];
	const shown = () => element()?.checkVisibility();
	const judge = {
		pointerdown: () => shown() && reaches(x, y) && Math.hypot(point()[0] - x, point()[1] - y) < 2,
		pointerup: (event) => !whole || !shown() || reaches(x, y) || event.target.hasPointerCapture(event.pointerId),
	};
	for (const type of ["pointerdown", "pointerup", "mousedown", "mouseup", "touchstart", "touchend", "click", "auxclick", "contextmenu"]) {
		addEventListener(type, (event) => {
			if (!event.isTrusted) return;
			aim.missed ||= Boolean(judge[type]) && !judge[type](event);
			delete judge[type];
			if (aim.missed) event.preventDefault(), event.stopImmediatePropagation();
		}, {capture: true, passive: false, signal: aim.stop.signal});
	}
	return true;`

// hit calls press with a target's place until that lands on it, and returns the place. A press
// that leaves the pointer down comes with lift, which ends it after a miss.
func (b *tab) hit(t target, press, lift func(x, y float64)) (x, y float64) {
	b.t.Helper()
	b.unfold(t.selector)
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); {
		x, y = b.await(t, true)
		if !b.isTrue(t.script(fmt.Sprintf(guard, x, y, lift == nil))) {
			continue
		}
		press(x, y)
		if !b.isTrue(`Boolean(window.aim?.missed) || (window.aim?.stop.abort(), false)`) {
			return x, y
		}
		if lift != nil {
			lift(x, y)
		}
	}
	b.t.Fatalf("every press missed %s", t.selector)
	return 0, 0
}

// unfold opens what an element is folded away in, by a click on each summary from the outermost inwards.
func (b *tab) unfold(selector string) {
	b.t.Helper()
	mark := fmt.Sprintf(`(() => {
		const element = document.querySelector(%q);
		const summary = [...document.querySelectorAll("details:not([open]) > summary")].find((s) => s.parentElement.contains(element) && !s.contains(element));
		if (!summary) return false;
		document.querySelector("[data-unfolding]")?.removeAttribute("data-unfolding");
		return summary.toggleAttribute("data-unfolding");
	})()`, selector)
	for b.isTrue(mark) {
		b.click("[data-unfolding]")
	}
}

// isTrue evaluates a condition once. It is false on a page that is being left.
func (b *tab) isTrue(condition string) bool {
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	holds, _ := chromedp.Run(ctx, chromedp.Evaluate[bool](condition))
	return holds
}

// click clicks an element with the mouse.
func (b *tab) click(selector string, options ...chromedp.MouseOption) {
	b.t.Helper()
	b.hit(middleOf(selector), func(x, y float64) { b.do(chromedp.MouseClickXY(x, y, options...)) }, nil)
}

// mouseDrag presses the mouse on the first target and jumps to each of the others. It returns what lets go.
func (b *tab) mouseDrag(targets ...target) (letGo func()) {
	b.t.Helper()
	send := func(kind input.DispatchMouseEventType, buttons int64) func(x, y float64) {
		return func(x, y float64) {
			b.do(chromedp.MouseEvent(kind, x, y, func(event *input.DispatchMouseEventParams) {
				event.Button, event.Buttons, event.ClickCount = input.MouseButtonLeft, buttons, 1
			}))
		}
	}
	return b.dragBy(send(chromedp.MousePressed, 1), send(chromedp.MouseMoved, 1), send(chromedp.MouseReleased, 0), targets)
}

// fingerDrag is mouseDrag with a finger.
func (b *tab) fingerDrag(targets ...target) (letGo func()) {
	b.t.Helper()
	send := func(kind input.DispatchTouchEventType) func(x, y float64) {
		return func(x, y float64) {
			_, err := chromedp.Call(b.ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: []*input.TouchPoint{{X: x, Y: y}}})
			b.must(err)
		}
	}
	return b.dragBy(send(input.DispatchTouchEventTypeTouchStart), send(input.DispatchTouchEventTypeTouchMove), send(input.DispatchTouchEventTypeTouchEnd), targets)
}

func (b *tab) dragBy(press, move, lift func(x, y float64), targets []target) (letGo func()) {
	b.t.Helper()
	x, y := b.hit(targets[0], press, lift)
	for _, next := range targets[1:] {
		x, y = b.place(next)
		move(x, y)
	}
	return func() { lift(x, y) }
}

func TestAClickThatMissesIsKeptFromThePageAndMadeAgain(t *testing.T) {
	b := serve(t).browser().open("/")
	for _, moment := range []string{"pointerdown", "pointerup"} {
		// The two buttons change places just as the pointer arrives.
		eval[bool](b, `document.body.innerHTML = "<button id=meant>One</button><button id=other>Two</button>";
			window.clicked = [];
			document.onclick = (event) => clicked.push(event.target.id);
			addEventListener(%q, () => document.body.append(meant), {capture: true, once: true}); true`, moment)
		b.click("#meant")
		if clicked := eval[[]string](b, "clicked"); !slices.Equal(clicked, []string{"meant"}) {
			t.Errorf("moved at %s, the page got clicks on %q", moment, clicked)
		}
	}
}
