package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func (b *tab) showsPlan(rows ...string) {
	b.t.Helper()
	b.until(`document.querySelector("#canvas").dataset.rows === %q`, strings.Join(rows, "/"))
}

// planCell is the middle of one of the editor's cells.
func planCell(x, y int) target {
	return target{"#sketch", fmt.Sprintf(`(({x, y}) => [x, y])(new DOMPoint(%d.5, %d.5).matrixTransform(e.getScreenCTM()))`, x, y)}
}

// dragOnPlan presses the mouse on the first cell, jumps to the last and lets go.
func (b *tab) dragOnPlan(fromX, fromY, toX, toY int) {
	b.t.Helper()
	b.mouseDrag(planCell(fromX, fromY), planCell(toX, toY))()
}

func (b *tab) swipeOnPlan(fromX, fromY, toX, toY int) {
	b.t.Helper()
	b.fingerDrag(planCell(fromX, fromY), planCell(toX, toY))()
}

func TestABoardIsDrawnMendedAndRun(t *testing.T) {
	s := serve(t)
	b := s.browser().open("/robots?width=5&height=3")
	b.follow("#open-editor")
	room := b.live()
	watcher := s.browser().open(stateOf[roomState](s, room).WatchURL)
	watcher.live()

	b.dragOnPlan(2, 0, 2, 2)
	b.click("#tools [value=dirt]")
	b.swipeOnPlan(4, 0, 4, 1)
	b.showsPlan("..#.*", "..#.*", "..#..")
	b.click("#tools [value=robot]")
	b.dragOnPlan(0, 1, 0, 1)
	watcher.sees("#verdict", "No robot can reach 2 pieces of dirt")
	watcher.until(`document.querySelector(".floor-stranded").getBBox().x === 4`)
	b.follow("#run")
	b.sees("#notice", "No robot can reach 2 pieces of dirt")
	b.until(`document.querySelector("#room[data-live]")`)
	b.audit("floorplan")

	b.click("#tools [value=wall]")
	b.dragOnPlan(2, 2, 2, 2) // a wall on a wall erases it
	b.showsPlan("..#.*", "R.#.*", ".....")
	b.sees("#verdict", "Ready")
	b.follow("#run")
	b.live()
	b.sees("#results", "Clean in 9 ticks")
	b.follow("[form=edit]")
	b.showsPlan("..#.*", "R.#.*", ".....")
}

func TestABoardIsDrawnByKeyboard(t *testing.T) {
	s := serve(t)
	b := s.browser().open(s.post("/robots/boards", "width", "4", "height", "2"))
	b.live()
	eval[bool](b, `(document.querySelector("#canvas").focus(), true)`)
	b.press("3 " + kb.ArrowRight + "1")
	b.press(kb.ArrowRight+kb.ArrowRight+kb.ArrowRight, chromedp.KeyModifiers(kb.ModifierShift))
	b.press(kb.ArrowDown + "2 ")
	b.showsPlan("R###", "...*")
	b.sees("#readout", "(3, 1): dirt")
	b.press(kb.Delete)
	b.showsPlan("R###", "....")
	b.press("zzz", chromedp.KeyModifiers(kb.ModifierCtrl))
	b.showsPlan("R...", "....")
	b.press("y", chromedp.KeyModifiers(kb.ModifierCtrl))
	b.showsPlan("R###", "....")

	const amounts = `[...document.querySelectorAll("#scatter input")].map((field) => field.value).join() === %q`
	b.fill("#scatter input", "9")
	b.fill("#size input", "30"+kb.Enter)
	b.sees("#title", "30×2")
	b.until(amounts, "9,2") // the typed dirt stays, and the robots follow the board
	b.click("[value=scatter]")
	b.sees("#verdict", "Dirt: 9")
	b.click("[value=clear]")
	b.until(amounts, "11,2")
}

func TestALargeBoardIsImportedAndZoomed(t *testing.T) {
	s := serve(t)
	b := s.browser().speaking("es").open(s.post("/robots/boards"))
	room := b.live()
	file := filepath.Join(t.TempDir(), "hall.map")
	b.must(os.WriteFile(file, []byte("type octile\nheight 64\nwidth 64\nmap\n"+strings.Repeat(strings.Repeat(".......@", 8)+"\n"+strings.Repeat(".", 64)+"\n", 32)), 0o644))
	b.click(".robots-import summary")
	b.chooseFile("[name=file]", file)
	b.click("[value=import]")
	b.sees("#title", "64×64")
	b.click("[value=scatter]")
	b.sees("#verdict", "Basura: 641 · Robots: 97")
	b.audit("floorplan-large")

	b.click("#zoom")
	eval[bool](b, `(document.querySelector(".floor-frame").scrollTo(9999, 9999), true)`)
	b.dragOnPlan(62, 63, 63, 63)
	b.until(`document.querySelector("#canvas").dataset.rows.endsWith("##")`)
	b.shoot("floorplan-zoomed")
	if board := stateOf[simulationState](s, room).Board; len(board) != 64 || board[0][7] != '#' {
		t.Errorf("the board is %q", board)
	}
}

func TestABoardIsDrawnWithoutScripts(t *testing.T) {
	s := serve(t)
	b := s.browser().withoutScripts().open(s.post("/robots/boards", "board", "R.."))
	b.click("#tools [value=dirt]")
	b.fill("#x", "7")
	b.follow("#put")
	b.sees("#notice", "x goes from 0 to 2")
	b.shoot("floorplan-unscripted")
	b.fill("#x", "2")
	b.follow("#put")
	b.fill("#x", "1")
	b.follow("#put")
	b.showsPlan("R**")
}
