package e2e

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver"
)

// player is a tab in a nonogram's room.
type player struct {
	*tab
	room string
}

type puzzleState struct {
	roomState
	Grid   []string
	Solved bool
}

// playing opens a room for the puzzle that a file's text holds.
func playing(t testing.TB, file string) player {
	t.Helper()
	s := serve(t)
	return s.browser().joins(s.post("/nonogram", "puzzle", file))
}

func (b *tab) joins(room string) player {
	b.t.Helper()
	return player{b, b.open(room).live()}
}

// blobs returns a text picture whose clues are about as long as a real one's.
func blobs(width, height int) string {
	r := rand.New(rand.NewPCG(1, 2))
	var picture strings.Builder
	var row []byte
	for y := range height {
		for y%4 == 0 && len(row) < width*(y/4+1)+8 {
			row = append(row, strings.Repeat([]string{"#", "#", "."}[r.IntN(3)], 2+r.IntN(6))...)
		}
		picture.WriteString(string(row[width*(y/4)+y%2:][:width]) + "\n")
	}
	return picture.String()
}

func cell(row, col int) string { return fmt.Sprintf("#c%d-%d", row, col) }

// holds waits until the board's first rows hold these marks, on the page and at the server.
func (p player) holds(rows ...string) {
	p.t.Helper()
	p.until(`!document.querySelector("[data-preview]") && [...document.querySelectorAll("#cells form")].slice(0, %d)
		.map((row) => [...row.children].map((cell) => cell.dataset.mark).join("")).join(" ") === %q`, len(rows), strings.Join(rows, " "))
	if got := p.state().Grid[:len(rows)]; !slices.Equal(got, rows) {
		p.t.Fatalf("the server has %q, want %q", got, rows)
	}
}

func (p player) state() puzzleState {
	p.t.Helper()
	return stateOf[puzzleState](p.server, p.room)
}

func (p player) clueIs(id, state string) {
	p.t.Helper()
	p.until(`document.getElementById(%q).dataset.state === %q`, id, state)
}

func (p player) style(selector, pseudo, property string) string {
	p.t.Helper()
	return eval[string](p.tab, `getComputedStyle(document.querySelector(%q), %q).getPropertyValue(%q)`, selector, pseudo, property)
}

// drag presses on the first cell and jumps to each of the others. It returns what lets go.
func (p player) drag(cells ...string) (letGo func()) {
	p.t.Helper()
	var path []target
	for _, cell := range cells {
		path = append(path, middleOf(cell))
	}
	return p.mouseDrag(path...)
}

func (p player) onAPhone() player {
	p.t.Helper()
	p.do(chromedp.EmulateViewport(360, 640, chromedp.EmulateMobile, chromedp.EmulateTouch))
	return p.joins(p.room)
}

func (p player) cellSize() float64 {
	return eval[float64](p.tab, `document.getElementById("c0-0").getBoundingClientRect().width`)
}

// finger is a straight path across the screen.
type finger struct {
	on           string // the element where it starts
	x, y, dx, dy float64
}

func (p player) fingerOn(selector string, dx, dy float64) finger {
	x, y := p.centre(selector)
	return finger{selector, x, y, dx, dy}
}

// touch puts fingers down, rests them, moves them and lifts them. The events
// carry their own times, so that a busy machine does not turn a tap into a long press.
func (p player) touch(rest time.Duration, fingers ...finger) {
	p.t.Helper()
	at := time.Now()
	send := func(kind input.DispatchTouchEventType, along float64, fingers []finger) {
		event := input.DispatchTouchEventParams{Type: kind, TouchPoints: []*input.TouchPoint{}, Timestamp: input.TimeSinceEpoch(at.UnixMicro()) / 1e6}
		for i, f := range fingers {
			event.TouchPoints = append(event.TouchPoints, &input.TouchPoint{X: f.x + along*f.dx, Y: f.y + along*f.dy, ID: new(float64(i))})
		}
		_, err := chromedp.Call(p.ctx, input.DispatchTouchEvent, event)
		p.must(err)
	}
	p.hit(middleOf(fingers[0].on), func(x, y float64) {
		at, fingers[0].x, fingers[0].y = time.Now(), x, y
		send(input.DispatchTouchEventTypeTouchStart, 0, fingers)
	}, func(_, _ float64) { send(input.DispatchTouchEventTypeTouchEnd, 0, nil) })
	time.Sleep(rest)
	at = at.Add(rest)
	for step := 1.0; step <= 4 && (fingers[0].dx != 0 || fingers[0].dy != 0); step++ {
		at = at.Add(10 * time.Millisecond)
		send(input.DispatchTouchEventTypeTouchMove, step/4, fingers)
	}
	send(input.DispatchTouchEventTypeTouchEnd, 1, nil)
}

// space presses or lets go of the space bar.
func (p player) space(kind input.DispatchKeyEventType) {
	p.t.Helper()
	_, err := chromedp.Call(p.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: kind, Key: " ", Code: "Space", WindowsVirtualKeyCode: ' '})
	p.must(err)
}

// clueShows reports whether a clue is what shows at the end of it nearest to the cells.
func (p player) clueShows(id string) bool {
	p.t.Helper()
	return eval[bool](p.tab, `((clue, r = clue.lastElementChild.getBoundingClientRect()) =>
		clue.contains(document.elementFromPoint(r.x + r.width / 2, r.y + r.height / 2)))(document.getElementById(%q))`, id)
}

// solution solves the room's clues.
func (p player) solution() nonogram.Grid {
	p.t.Helper()
	return solver.Solve(p.t.Context(), stateOf[nonogram.Puzzle](p.server, p.room)).Solutions[0]
}
