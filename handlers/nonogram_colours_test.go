package handlers

import (
	"image"
	"image/color"
	"image/png"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/maker"
)

const colourPuzzle = `{"colours": {"r": "#d02020", "g": "#20a040"}, "rows": [[2, 1], [1, 2], [1]], "row_colours": ["rg", "rg", "g"],
	"cols": [[1], [2], [2], [2]], "col_colours": ["r", "r", "g", "g"], "grid": ["rr..", "X...", "...."]}`

func TestAColourPuzzleIsPlayedOverHTTP(t *testing.T) {
	a := startApp(t)
	c := a.browser()
	room := c.create("/nonogram", "puzzle", colourPuzzle)
	c.play(room, "paint 0 2") // the palette's first
	c.post("/preferences", "colour", "r")
	c.play(room, "paint 1 1", "paint 1 2 1 3 with g")
	c.htmx().post(room+"/moves", "move", "paint 2 3 with b").want(http.StatusUnprocessableEntity, "Its colours are g, r")
	c.post("/preferences", "colour", "z") // as another puzzle may leave it
	c.play(room, "paint 2 3")

	a.restart()
	state := stateOf[struct {
		nonogram.Puzzle
		Solved bool
	}](c, room)
	if got := state.Start.Strings(); !state.Solved || !slices.Equal(got, []string{"rrg.", "Xrgg", "...g"}) || state.Validate() != nil || !state.Coloured() {
		t.Errorf("got %+v", state)
	}
	c.get(room+"/export/xml").want(http.StatusOK, `color=`)
	c.get(room+"/export/plunit").want(http.StatusUnprocessableEntity, "black and white")
	stylesheet, _ := c.get(room).find("#colours").Attr("href")
	a.curl().get(stylesheet).want(http.StatusOK, "[data-mark=r]", "#d02020")
	a.curl().get("/nonogram/colours.css?palette=a123}").want(http.StatusNotFound)
}

func TestTheStartPageLeadsANewcomerToColourPuzzles(t *testing.T) {
	c := startApp(t).browser()
	pack, _ := c.get("/nonogram").find(".pack:contains('In colour')").Attr("href")
	picture, _ := c.get(pack).find("[name=picture]").Attr("value")
	if !stateOf[nonogram.Puzzle](c, c.create("/nonogram", "picture", picture)).Coloured() {
		t.Errorf("picture %q of %q is black and white", picture, pack)
	}
}

func TestNoClueOfAnEmptyBoardOfTheGalleryLooksBroken(t *testing.T) {
	c, packs := startApp(t).browser(), maker.Packs()
	for _, picture := range packs[len(packs)-1].Pictures[:5] {
		if page := c.get(c.create("/nonogram", "picture", picture.ID)); page.find("[data-state=broken]").Length() > 0 || page.find(".swatch").Length() < 2 {
			t.Errorf("picture %s has a broken clue, or no palette", picture.ID)
		}
	}
}

func TestAColourDraftKeepsItsPictureThroughAFileAndAFork(t *testing.T) {
	c := startApp(t).browser()
	room := newDraft(c, "3", "2", "paint 0 0 0 1", "colour add #d02020", "paint 0 2 1 1 with b", "background #ccddff")
	want := stateOf[nonogram.Picture](c, room)
	other := newDraft(c, "1", "1")
	c.upload(other+"/image", "draft.json", c.get(room+"/export/json").body)
	for _, copied := range []string{other, c.create(room + "/fork")} {
		if got := stateOf[nonogram.Picture](c, copied); !reflect.DeepEqual(got, want) || len(got.Colours) != 2 || got.Background == nil {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
	c.get(room+"/print?solution").want(http.StatusOK, "#d02020")
}

func TestATracingThatIsAllBackgroundEmptiesTheDraft(t *testing.T) {
	c := startApp(t).browser()
	room, red := newDraft(c, "1", "1", "paint 0 0"), image.NewPaletted(image.Rect(0, 0, 4, 2), color.Palette{nonogram.RGB{R: 0xd0}})
	var file strings.Builder
	if err := png.Encode(&file, red); err != nil {
		t.Fatal(err)
	}
	c.upload(room+"/image", "red.png", file.String()).want(http.StatusSeeOther)
	c.post(room+"/trace", "colours", "4", "side", "4").want(http.StatusSeeOther)
	if got := stateOf[nonogram.Picture](c, room); !slices.Equal(got.Grid.Strings(), []string{"....", "...."}) || got.Background != nil {
		t.Errorf("got %+v", got)
	}
}

func TestTheGeneratorMakesAsManyColoursAsItIsAsked(t *testing.T) {
	c := startApp(t).browser()
	room := c.create("/nonogram", "colours", "3", "width", "8", "height", "8", "level", "easy", "seed", "1")
	if c.get(room).want(http.StatusOK, "seed 1, 3 colours"); len(stateOf[nonogram.Puzzle](c, room).Colours) != 3 {
		t.Errorf("got %v", stateOf[nonogram.Puzzle](c, room).Colours)
	}
	c.post("/nonogram", "colours", "9").want(http.StatusUnprocessableEntity, "8")
}

func TestAClassTakesAColourPuzzle(t *testing.T) {
	a := startApp(t)
	taught := a.curl().create("/classes", "task", a.curl().create("/nonogram", "puzzle", colourPuzzle))
	ana := a.browser()
	_, student := ana.join(taught, "Ana")
	ana.play(student.Tasks[0].URL, "paint 0 2 with g", "paint 1 1 with r", "paint 1 2 1 3 with g", "paint 2 3 with g")
	if got := resultOf(a.curl(), taught); !strings.Contains(got, "true") {
		t.Errorf("her result is %s", got)
	}
	a.curl().get(taught).want(http.StatusOK, `stroke="#20a040" d="M2 0`)
}
