package e2e

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// author is a tab on a draft.
type author struct{ *tab }

func (s *server) draft(width, height int) string {
	s.t.Helper()
	return s.post("/nonogram/drafts", "width", fmt.Sprint(width), "height", fmt.Sprint(height))
}

// draw drags the mouse through cells, each given as "ROW-COL".
func (a author) draw(cells ...string) {
	a.t.Helper()
	var path []target
	for _, cell := range cells {
		path = append(path, middleOf("#c"+cell))
	}
	a.mouseDrag(path...)()
}

// shows waits until the board is this picture.
func (a author) shows(rows ...string) {
	a.t.Helper()
	a.until(`[...document.querySelectorAll("#cells form")].map((row) => [...row.children].map((c) => c.dataset.mark).join("")).join("/") === %q`,
		strings.Join(rows, "/"))
}

func (a author) field(selector, value string) {
	a.t.Helper()
	a.until(`document.querySelector(%q).value === %q`, selector, value)
}

// choose gives the image page a PNG of a ring whose middle is grey.
func (a author) choose() {
	a.t.Helper()
	img := image.NewGray(image.Rect(0, 0, 120, 120))
	for i := range 120 * 120 {
		x, y, grey := i%120-60, i/120-60, uint8(255)
		if distance := x*x + y*y; distance < 30*30 {
			grey = 200
		} else if distance < 55*55 {
			grey = 20
		}
		img.SetGray(x+60, y+60, color.Gray{Y: grey})
	}
	var data bytes.Buffer
	a.must(png.Encode(&data, img))
	file := filepath.Join(a.t.TempDir(), "ring.png")
	a.must(os.WriteFile(file, data.Bytes(), 0o600))
	a.chooseFile("#upload [type=file]", file)
}

func TestPicturedAnAuthorDrawsRepairsAndPublishes(t *testing.T) {
	s := serve(t)
	a := author{s.browser().open("/nonogram")}
	a.follow("#draw")
	room := a.live()
	a.sees("#review", "Draw a picture")
	a.shoot("draft-blank")
	watcher := author{s.browser().speaking("es").open(stateOf[roomState](s, room).WatchURL)}

	a.draw("7-7", "2-7", "7-2", "7-12", "2-7")
	a.sees("#review", "solution")
	a.until(`document.querySelector("#row7").textContent === "11"`)
	a.draw("12-0")
	a.draw("13-1")
	a.sees("#review", "Several solutions")
	a.until(`document.querySelector("#dots").getAttribute("d").includes("M0.47 12.47") && document.querySelector("#repair")`)
	a.picture("editor", "")
	a.audit("draft-ambiguous")
	watcher.sees("#review", "Varias soluciones")
	a.click("#marks")
	a.until(`!document.querySelector("#doubts").checkVisibility()`)
	a.click("#marks")

	a.click("#repair")
	a.sees("#review", "One solution")
	a.until(`!document.querySelector("#dots").getAttribute("d") && document.activeElement.id === "review"`)
	a.click("#publish")
	a.fill("[name=title]", "Sail")
	a.click("[name=secret]")
	a.sees("h1", "Draft: Sail")
	a.audit("draft-publishing")
	a.follow("#release")
	a.live()
	a.draw("0-0")
	a.sees("#publication", "later changes")
	a.click("#publish")
	a.sees("#caveat", "guess")
	a.press(kb.Escape)
	a.follow("[name=lang]")
	a.live()
	a.draw("14-14")
	a.sees("#repair", "cambio")
	a.audit("draft-published")

	link := eval[string](a.tab, `document.querySelector("#published-link").value`)
	path, absolute := strings.CutPrefix(link, s.url(""))
	if !absolute {
		t.Fatalf("the published link is %q", link)
	}
	student := s.browser().open(path)
	student.follow("#start")
	if own := student.live(); own == path || own == room || strings.Contains(student.text("body"), "Sail") {
		t.Errorf("the student is at %s, which says %s", own, student.text("h1"))
	}
}

func TestADraftByKeyboardWithACoauthor(t *testing.T) {
	s := serve(t)
	room := s.draft(3, 2)
	a := author{s.browser().speaking("es").open(room)}
	a.live()
	eval[bool](a.tab, `(document.querySelector("#c0-0").focus(), true)`)
	a.press(" " + kb.ArrowRight + kb.ArrowDown + " ")
	a.shows("#..", ".#.")
	a.sees("#repair", "cambio")
	a.press("z", chromedp.KeyModifiers(kb.ModifierCtrl))
	a.shows("#..", "...")
	a.click("[value='shift right']")
	a.click("[value=invert]")
	a.shows("#.#", "###")

	a.fill("[data-fact=width]", "4"+kb.Enter)
	a.shows("#.#.", "###.")
	s.play(room, "resize 4 1")
	s.post(room+"/moves", "move", "credits", "author", "Eva")
	a.field("[data-fact=height]", "1")
	a.field("[name=author]", "Eva")
	a.fill("[data-fact=width]", "400"+kb.Enter)
	a.sees("#notice", "400×1")
	a.click("[value=clear]")
	a.shows("....")

	a.expectErrors("Failed to fetch") // the page that leaves cannot send its last move, so the next one does
	a.click("#publish")
	a.press("Barco")
	a.goes("location.reload()")
	a.sees("h1", "Barco")
}

func TestTheBoardStaysStillWhileItsCluesGrow(t *testing.T) {
	s := serve(t)
	a := author{s.browser().open(s.draft(15, 15))}
	a.live()
	place := func() [2]float64 { x, y := a.centre("#c7-7"); return [2]float64{x, y} }
	before := place()
	for i := range 5 {
		a.draw(fmt.Sprintf("0-%d", 2*i))
		a.draw(fmt.Sprintf("%d-14", 2*i+2))
	}
	a.until(`document.querySelector("#col14").children.length === 5`)
	if after := place(); after != before {
		t.Errorf("the board moved from %v to %v", before, after)
	}
	a.draw("0-10")
	a.until(`(({ firstElementChild, children }) => children.length === 6 &&
		firstElementChild.getBoundingClientRect().x >= firstElementChild.parentElement.getBoundingClientRect().x)(document.querySelector("#row0"))`)
}

func TestTracingAnImageWithALivePreview(t *testing.T) {
	s := serve(t)
	room := s.draft(5, 5)
	a := author{s.browser().open(room)}
	a.follow("#image")
	a.shoot("draft-upload")
	a.choose()
	a.sees("#tracing", "25×25")
	a.until(`document.querySelector("img[src$='image.png']").naturalWidth === 120`)
	a.audit("draft-tracing")

	a.fill("[name=side]", "0")
	a.sees("#notice", "from 1 to 250")
	a.fill("[name=side]", "7")
	a.sees("#tracing", "7×7")
	a.until(`!document.querySelector("#notice").firstChild`)
	const middle = `document.querySelector("#tracing path").isPointInFill(new DOMPoint(3.5, 3.5))`
	a.until("!" + middle)
	a.click("[name=threshold]")
	a.press(kb.End + kb.ArrowLeft)
	a.until(middle)
	a.click("[name=invert]")
	a.until("!" + middle)
	a.click("[name=invert]")
	a.until(middle)
	a.follow("#trace")
	if grid := stateOf[struct{ Grid []string }](s, room).Grid; a.live() != room || len(grid) != 7 || grid[3] != "#######" {
		t.Errorf("the draft is %q", grid)
	}
}

func TestATracingShowsWhatItsFieldsSay(t *testing.T) {
	s := serve(t)
	a := author{s.browser()}
	a.do(chromedp.EmulateViewport(360, 640, chromedp.EmulateMobile))
	a.open(s.draft(5, 5) + "/image")
	a.choose()
	a.sees("#tracing", "25×25")
	a.inView("#tracing")
	a.inView("#trace")

	a.fill("[name=side]", "7")
	a.sees("#tracing", "7×7")
	a.do(chromedp.Reload())
	a.field("[name=side]", "7")
	a.sees("#tracing", "7×7")

	a.choose()
	a.sees("#tracing", "25×25")
	a.until(`document.readyState === "complete"`)
	a.field("[name=side]", "25")
}

func TestAuthoringWithoutScripts(t *testing.T) {
	s := serve(t)
	a := author{s.browser().withoutScripts().open(s.draft(2, 2))}
	a.follow("#c0-0")
	a.follow("#c1-1")
	a.sees("#review", "Several solutions")
	a.follow("#repair")
	a.sees("#review", "One solution")

	a.follow("#image")
	a.choose()
	a.follow("#upload button")
	a.fill("[name=side]", "9")
	a.follow("#preview")
	a.sees("#tracing", "9×9")
	a.follow("#trace")
	a.sees("h1", "9×9")

	a.click("#publish")
	a.fill("[name=title]", "Ring")
	a.follow("#save")
	a.sees("h1", "Ring")
	a.click("#publish")
	a.follow("#release")
	a.until(`document.querySelector("#published-link").value.startsWith(%q)`, s.url("/nonogram/"))
}

var pdfPage = regexp.MustCompile(`/MediaBox \[0 0 (\d+)\S* (\d+)`)

func TestAnyPuzzlePrintsOnOnePage(t *testing.T) {
	s := serve(t)
	b := s.browser()
	for i, size := range [][2]int{{20, 15}, {1, 1}, {60, 20}, {1, 250}, {250, 250}} {
		var picture strings.Builder
		for y := range size[1] {
			for x := range size[0] {
				picture.WriteByte("##."[(7*x/size[0]+5*y/size[1])%3])
			}
			picture.WriteByte('\n')
		}
		b.open(s.post("/nonogram", "puzzle", picture.String()) + "/print")
		if i == 0 {
			b.audit("print")
		}
		for _, paper := range []chromedp.PaperSize{chromedp.PaperA4, chromedp.PaperLetter} {
			pdf := run(b, chromedp.PrintToPDF(chromedp.PDFPaper(paper), chromedp.PDFPreferCSSPageSize()))
			if folder := os.Getenv("GRILLA_SHOTS"); folder != "" {
				b.must(os.WriteFile(filepath.Join(folder, fmt.Sprintf("print-%dx%d.pdf", size[0], size[1])), pdf, 0o644))
			}
			pages := pdfPage.FindAllStringSubmatch(string(pdf), -1)
			if len(pages) != 1 || (pages[0][1] > pages[0][2]) != slices.Equal(size[:], []int{60, 20}) {
				t.Errorf("%v on %v: got the pages %q", size, paper, pages)
			}
		}
	}
}
