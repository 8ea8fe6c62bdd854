package e2e

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/format"
	"github.com/grilla/grilla/domain/nonogram/solver"
	"github.com/grilla/grilla/internal/game"
)

// colourFile returns the JSON file of a picture, whose palette is as [game.WriteColouring] writes it.
func colourFile(t testing.TB, palette, rows string) string {
	t.Helper()
	grid, err := nonogram.ParseGrid(strings.Fields(rows)...)
	colouring, ok := game.ReadColouring(palette)
	if err != nil || !ok {
		t.Fatal(palette, err)
	}
	file, err := format.Write("json", nonogram.Picture{Grid: grid, Colouring: colouring}.Puzzle(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return string(file.Data)
}

// appleTree is red, green and brown, which look alike to many colour-blind people, under a yellow sun.
const appleTree = `
	yyy...ggggg....
	yyy.gggggggggg.
	yy.gggrrggggggg
	...gggrrgggrrgg
	..gggggggggrrgg
	..ggrrggggggggg
	..ggrrgggrrggg.
	...ggggggrrgg..
	.....ggbbggg...
	.......bb.b....
	.......bbb.....
	.......bb......
	..rr...bb......
	..rr..bbbb.....
	ggggggggggggggg`

// The player here goes by shapes alone: it reads each number's sign, solves what it read, and paints with the swatch that has that sign.
func TestPicturedAColourBlindPlayerSolvesFourColoursOnAPhone(t *testing.T) {
	p := playing(t, colourFile(t, "b8a5a22-g3f9142-rd0402b-yf2c230", appleTree)).onAPhone()
	const signOf = `((element, pseudo, style = getComputedStyle(element, pseudo)) => parseFloat(style.width) >= 5 && style.display !== "none" ? style.clipPath : "")`
	swatches := eval[[]string](p.tab, `[...document.querySelectorAll(".swatch")].map((swatch) => %s(swatch, "::before"))`, signOf)
	paints, read := map[string]nonogram.Cell{}, nonogram.Puzzle{Colouring: nonogram.Colouring{Colours: nonogram.Palette{}}}
	for i, sign := range swatches {
		paints[sign], read.Colours[nonogram.Letter(i)] = nonogram.Letter(i), nonogram.RGB{}
	}
	type number struct {
		Length int
		Sign   string
	}
	for _, side := range []string{"rows", "columns"} {
		for _, clue := range eval[[][]number](p.tab, `[...document.querySelectorAll(".%s li")].map((clue) => [...clue.children].map((number) =>
			({Length: Number(number.textContent), Sign: number.scrollWidth > number.clientWidth ? "cut" : %s(number, "::after")})))`, side, signOf) {
			var blocks nonogram.Blocks
			for _, n := range clue {
				blocks = append(blocks, nonogram.Block{Length: n.Length, Paint: paints[n.Sign]})
			}
			read.AddLine(side == "columns", blocks)
		}
	}
	result := solver.Solve(t.Context(), read)
	if len(paints) != 4 || paints[""] != 0 || result.Verdict != solver.Unique {
		t.Fatalf("the signs %q make %+v, which has the verdict %s", swatches, read, result.Verdict)
	}
	p.until(`[document.getElementById("board-view"), ...document.querySelectorAll(".clues")].every((e) => e.scrollWidth <= e.clientWidth + 1 && e.scrollHeight <= e.clientHeight + 1)
		&& document.getElementById("modes").getBoundingClientRect().bottom <= innerHeight`)

	for i, sign := range swatches {
		p.fingerDrag(middleOf(fmt.Sprintf(".swatch:nth-child(%d)", i+1)))()
		p.until(`document.querySelector(".swatch:nth-child(%d)").ariaPressed === "true"`, i+1)
		if i == len(swatches)-1 {
			p.picture("colour-phone", "")
			_, err := chromedp.Call(p.ctx, emulation.SetEmulatedVisionDeficiency, emulation.SetEmulatedVisionDeficiencyParams{Type: "deuteranopia"})
			p.must(err)
			p.shoot("colour-deuteranopia")
		}
		left, _ := p.centre(cell(0, 0))
		right, _ := p.centre(cell(0, 1))
		pitch, last := right-left, ""
		for y, row := range result.Solutions[0] {
			for x := 0; x < len(row); x++ {
				if start := x; row[x] == paints[sign] {
					for x+1 < len(row) && row[x+1] == row[start] {
						x++
					}
					p.touch(0, finger{on: cell(y, start), dx: float64(x-start) * pitch})
					last = cell(y, x)
				}
			}
		}
		if i < len(swatches)-1 { // the win takes the signs away
			p.until(`!document.querySelector("[data-preview]") && %s(document.querySelector(%q), "::before") === %q`, signOf, last, sign)
		}
	}
	p.sees("#outcome", "with no help")
	p.holds(strings.Fields(appleTree)...)
	p.shoot("colour-won")

	// Smaller cells cut no number, and the most colours that a pattern has are all in sight.
	p = p.joins(p.server.post("/nonogram", "puzzle", colourFile(t, "a8a5a22-b3f9142-cd0402b-df2c230-e1f5fc4-f111111-gffffff-h8040c0", strings.Repeat("aaaabbbbccccddddeeee ffffffffffgggggggghh ", 2))))
	p.until(`document.querySelector("[data-signs]") && [...document.querySelectorAll(".clues [data-paint]")].every((number) => {
		const digits = new Range();
		digits.selectNodeContents(number);
		return [number, number.parentElement].every((around) => digits.getBoundingClientRect().left >= around.getBoundingClientRect().left);
	}) && document.getElementById("paint-h").getBoundingClientRect().right < document.getElementById("signs").getBoundingClientRect().left`)
}

func TestColoursByMouseKeyboardAndScreenReader(t *testing.T) {
	p := playing(t, colourFile(t, "b1f5fc4-k111111-wffffff-_9fd4f0", "bbw.w .kkw. b.k.."))
	other := p.server.browser().speaking("es").joins(p.room)
	p.until(`!document.querySelector("[data-signs]") && document.getElementById("row0").ariaLabel === "row 1: 2 blue, 1 white, 1 white"`)
	other.until(`document.getElementById("row1").ariaLabel === "fila 2: 2 negro, 1 blanco"`)

	p.click("[name=mode][value=cross]")
	p.click("#row1 [data-paint=k]") // chooses black, and painting
	p.drag(cell(1, 1), cell(1, 2))()
	p.click("#row1 [data-paint=k]")
	p.sees("#row1 [data-struck]", "2")
	other.click(cell(0, 0)) // their colour is their own
	p.holds("b....", ".kk..")

	p.click(cell(1, 3))
	p.clueIs("row1", "broken")
	if tint := p.style(".crosshair-row", "", "background-color"); tint != "rgba(0, 0, 0, 0)" {
		t.Errorf("the cursor's row tints its paint with %s", tint)
	}
	p.press("]")
	p.sees("#board-voice", "white")
	p.press(" ")
	p.sees("#board-voice", "white. row 2: 2 black, 1 white, satisfied")
	p.press(kb.ArrowUp + "[[ ")
	p.holds("b..b.", ".kkw.")
	p.click("#check")
	p.sees("#advice", "One cell is wrong")
	p.click(cell(0, 3))
	p.click("#signs")
	p.click("#try button")
	p.click(cell(2, 0))
	p.holds("b....", ".kkw.", "b....")
	p.click("#hint button")
	p.click("#hint [value=explain]")
	p.until(`document.querySelector("#hint [value=apply]")`)
	for _, frame := range []string{"#plays path", "#guide .line"} {
		if tint := p.style(frame, "", "fill"); tint != "none" {
			t.Errorf("%s tints its paint with %s", frame, tint)
		}
	}
	p.audit("colour-room")
	for _, theme := range []string{"dark", "light"} {
		p.setTheme(theme)
		if blank := p.style(".canvas", "", "background-color"); blank == "rgb(255, 255, 255)" || blank == "rgb(23, 29, 39)" {
			t.Errorf("in the %s theme, white and black paint lie on %s", theme, blank)
		}
	}
	p.click("#peek button")
	p.until(`document.querySelectorAll("#solution [data-paint]").length === 3`)
	p.shoot("colour-solution")

	p.click("#paint-w")
	p.preferencesStored()
	p.joins(p.room).until(`document.querySelector("[data-signs] #paint-w").ariaPressed === "true" && !document.querySelector("[href$='export/pl']")`)
	p.open("/rooms").until(`document.querySelector(".thumbnail [stroke='#1f5fc4']")`)
	p.open(p.room + "/print").until(`document.querySelector(".paper [fill='#1f5fc4']")`)
}

func TestAColourPuzzleIsSolvedWithoutScripts(t *testing.T) {
	s := serve(t)
	p := player{s.browser().withoutScripts(), s.post("/nonogram", "puzzle", colourFile(t, "b1f5fc4-yf2c230", "by"))}
	p.open(p.room).follow(cell(0, 0))
	if got := p.style(cell(0, 0), "", "background-color"); got != "rgb(31, 95, 196)" {
		t.Errorf("blue paint is %s", got)
	}
	p.follow("#signs")
	p.follow("[name=mode][value=cross]")
	p.follow("[data-signs] #paint-y")
	p.follow(cell(0, 1))
	p.sees("#outcome", "Solved")
}

func TestTheLessonsOfColour(t *testing.T) {
	b := serve(t).browser().open("/nonogram/lessons")
	b.shoot("lessons-colour")
	b.follow("[href$=touching]")
	b.click(cell(0, 2))
	b.sees("#slip", "is yellow")
	b.mouseDrag(middleOf(cell(0, 0)), middleOf(cell(0, 1)))()
	b.click("[name=mode][value=y]")
	b.mouseDrag(middleOf(cell(0, 2)), middleOf(cell(0, 4)))()
	b.until(`document.getElementById("onward")`)
	b.open("/nonogram/lessons/crossing").audit("lesson-crossing")
}

func TestAGalleryPictureTakesItsColoursAtTheWin(t *testing.T) {
	b := serve(t).browser().open("/nonogram/gallery")
	b.follow("[name=picture]")
	p := player{b, b.live()}
	p.until(`!document.querySelector("#finish svg")`)
	for y, row := range p.solution() {
		for x, paint := range row {
			if paint.IsPaint() {
				p.click(cell(y, x))
			}
		}
	}
	p.until(`document.querySelector("#finish svg path") && !document.querySelector("#best[hidden]")`)
	colour := eval[string](b, `document.getAnimations().forEach((a) => a.finish()), document.querySelector("#finish path").getAttribute("stroke")`)
	if caps := p.style("#finish path", "", "stroke-linecap"); caps != "butt" {
		t.Errorf("the painting's runs have %s ends", caps)
	}
	p.shoot("gallery-won")
	p.open("/nonogram/gallery").until(`document.querySelector("[name=picture] path").getAttribute("stroke") === %q`, colour)
	p.shoot("gallery-tile")
}

// photo returns the path of a JPEG with a camera's shading and grain: a boat on the sea, under a sun.
func photo(t testing.TB) string {
	t.Helper()
	img, r := image.NewRGBA(image.Rect(0, 0, 640, 480)), rand.New(rand.NewPCG(1, 1))
	for i := range 640 * 480 {
		x, y := i%640, i/640
		light := [3]int{160, 205, 235}
		switch {
		case y > 300 && y < 380 && x > y-170 && x < 780-y:
			light = [3]int{190, 50, 40}
		case y > 60 && y < 285 && x > 290 && 3*(x-290) < 2*(y-60):
			light = [3]int{235, 232, 222}
		case y > 350:
			light = [3]int{25, 70, 140}
		case (x-110)*(x-110)+(y-100)*(y-100) < 60*60:
			light = [3]int{235, 195, 50}
		}
		shade := func(channel int) uint8 { return uint8(light[channel] - y/30 + r.IntN(20)) }
		img.Set(x, y, color.RGBA{shade(0), shade(1), shade(2), 255})
	}
	var data bytes.Buffer
	path := filepath.Join(t.TempDir(), "boat.jpg")
	if err := jpeg.Encode(&data, img, nil); err != nil || os.WriteFile(path, data.Bytes(), 0o600) != nil {
		t.Fatal("the photo was not saved", err)
	}
	return path
}

// chooseValue gives a field a value, as its browser's own picker would.
func (b *tab) chooseValue(selector, value string) {
	b.t.Helper()
	eval[bool](b, `((field) => ["input", "change"].every((type) => (field.value = %q, field.dispatchEvent(new Event(type, {bubbles: true})))))(document.querySelector(%q))`, value, selector)
}

func TestAnAuthorGoesFromAPhotoToAPublishedColourPuzzle(t *testing.T) {
	s := serve(t)
	a := author{s.browser().open(s.draft(5, 5))}
	a.follow("#image")
	a.chooseFile("#upload [type=file]", photo(t))
	a.sees("#tracing", "25×19")
	a.until(`document.readyState === "complete"`)
	a.chooseValue("[name=colours]", "5")
	a.until(`document.querySelectorAll("#tracing path[fill^='#']").length === 4 && !document.querySelector("[name=threshold]").offsetParent`)
	const background = `document.querySelector("#tracing rect").getAttribute("fill")`
	sky := eval[string](a.tab, background)
	a.click("#backgrounds label:last-child")
	a.until(background+` !== %q`, sky)
	a.click("#background-" + sky[1:])
	a.until(background+` === %q`, sky)
	a.audit("colour-tracing")
	a.follow("#trace")
	a.live()

	// Two gulls that could swap their columns spoil it, and the repair mends that.
	a.click("#add-colour")
	a.until(`document.querySelector(".swatch:nth-child(5)")?.ariaPressed === "true"`)
	a.click(cell(0, 21))
	a.click(cell(1, 23))
	a.sees("#review", "Several solutions")
	a.until(`document.getElementById("repair")`)
	a.audit("colour-draft")
	a.click("#repair")
	a.sees("#review", "One solution")

	a.click("[href='#recolour']")
	a.chooseValue("#colour-a [type=color]", "#603010")
	a.until(`getComputedStyle(document.getElementById("paint-a")).backgroundColor === "rgb(96, 48, 16)"`)
	a.shoot("colour-dialog")
	a.press(kb.Escape)
	a.click("#publish")
	a.follow("#release")
	a.follow("#published")
	a.follow("#start")
	p := player{a.tab, a.live()}
	p.sees("#verdict", "One solution")
	if published := stateOf[nonogram.Puzzle](s, p.room); len(published.Colours) < 4 || published.RGB(nonogram.Letter(0)).String() != "#603010" || published.RGB(nonogram.Blank).String() != sky {
		t.Errorf("it was published in %v on %v", published.Colours, published.Background)
	}
}

func TestADraftTurnsToColourAndBackForBothItsAuthors(t *testing.T) {
	s := serve(t)
	room := s.draft(3, 1)
	a, other := author{s.browser().open(room)}, author{s.browser().open(room)}
	a.live()
	other.live()
	watcher := s.browser().open(stateOf[roomState](s, room).WatchURL)
	watcher.live()
	const offersSigns = `document.getElementById("signs").checkVisibility()`
	watcher.until("!" + offersSigns)
	a.click(cell(0, 0))
	a.click("#go-colour")
	a.until(`document.getElementById("paint-b")?.ariaPressed === "true"`)
	other.until(`document.getElementById("paint-a")?.ariaPressed === "true"`)
	a.click(cell(0, 1))
	other.click(cell(0, 2))
	a.shows("aba")
	watcher.until(offersSigns + ` && !document.querySelector("[data-signs]")`)
	other.click("#signs")
	other.click("#signs")
	s.play(room, "colour b #262222") // nearly the other colour
	watcher.until(`document.querySelector("[data-signs] #signs")?.ariaPressed === "true"`)
	other.until(`document.querySelector("#colours[data-confusable]") && !document.querySelector("[data-signs]")`)
	const offersProlog = `document.querySelector("[href$='export/pl']")`
	a.until("!" + offersProlog)
	other.click("[href='#recolour']")
	other.click("[value='colour b remove']")
	a.shows("#.#")
	a.click(cell(0, 1))
	other.shows("###")
	other.until(offersProlog + " && !" + offersSigns)
	watcher.until("!" + offersSigns)
}
