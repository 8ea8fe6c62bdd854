package handlers

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/grilla/grilla/domain/retroscreen"
)

type drawingState struct {
	stateHead
	Screen  []string
	Figures []struct{ Symbol string }
	Steps   int
}

// drawingOf returns a room's rows and, after a bar, its symbols from the bottom.
func drawingOf(c *client, room string) string {
	c.t.Helper()
	state := stateOf[drawingState](c, room)
	text := strings.Join(state.Screen, " ") + " | "
	for _, f := range state.Figures {
		text += f.Symbol
	}
	return text
}

func wantDrawing(c *client, room, want string) {
	c.t.Helper()
	if got := drawingOf(c, room); got != want {
		c.t.Errorf("the drawing is %q, want %q", got, want)
	}
}

func smallDrawing(c *client, moves ...string) string {
	c.t.Helper()
	room := c.create("/retroscreen", "width", "4", "height", "2")
	c.play(room, moves...)
	return room
}

func TestDrawingSurvivesARestartWithItsUndo(t *testing.T) {
	app := startApp(t)
	room := smallDrawing(app.curl(), "NEW x 0 0 3 1", "new o 1 0 1 2\nlower o\n", "# a note", "", "help", "clear", "undo")
	app.restart()
	c := app.curl()
	wantDrawing(c, room, "xxx- -o-- | ox")
	if state := stateOf[drawingState](c, room); state.Version != 4 || state.Steps != 2 {
		t.Errorf("got %+v", state)
	}
	c.play(room, "redo", "undo", "undo")
	wantDrawing(c, room, "xxx- ---- | x")
}

func TestDrawingStarts(t *testing.T) {
	c := startApp(t).browser()
	c.get(c.create("/retroscreen")+"/state.json").want(http.StatusOK, `"figures":[]`, `"`+strings.Repeat("-", 48)+`"`)
	if got := c.get("/retroscreen").find("button[name=sample]").Length(); got != len(retroscreen.Samples()) {
		t.Errorf("%d samples are offered", got)
	}
	for _, sample := range retroscreen.Samples() {
		if title := c.get(c.create("/retroscreen", "sample", sample.Name)).find("h1").Text(); strings.Contains(title, "sample_") {
			t.Errorf("%s has no title", sample.Name)
		}
	}
	const script = "# retroscreen 3 1\r\nnew a 0 0 1 1\r\ncopy a b 2 0\r\n"
	wantDrawing(c, c.upload("/retroscreen", "a.txt", "\uFEFF"+script, "script", "", "width", "").location(), "a-b | ab")
	wantDrawing(c, c.create("/retroscreen", "script", script, "width", "4"), "a-b- | ab")
}

func TestASampleHasItsWordsInTheVisitorsLanguage(t *testing.T) {
	a := startApp(t)
	for lang, word := range map[string]string{"en": "Ship", "es": "Publicar"} {
		c := a.browser().with("Accept-Language", lang)
		c.get("/retroscreen").want(http.StatusOK, word)
		c.get(c.create("/retroscreen", "sample", "flowchart")+"/export/plain").want(http.StatusOK, word)
	}
}

func TestDrawingStartIsRefusedInPlace(t *testing.T) {
	c := startApp(t).browser()
	page := c.post("/retroscreen", "width", "201", "height", "5").want(http.StatusUnprocessableEntity, "200×100")
	if got := page.find("input[name=width]").First().AttrOr("value", ""); got != "201" {
		t.Errorf("the width became %q", got)
	}
	c.post("/retroscreen", "height", "tall").want(http.StatusUnprocessableEntity, "tall")
	c.post("/retroscreen", "sample", "nothing").want(http.StatusUnprocessableEntity, "no sample")
	c.upload("/retroscreen", "empty.txt", "").want(http.StatusUnprocessableEntity, "script is empty")
	const script = "\nclear\n</textarea>"
	page = c.post("/retroscreen", "script", script).want(http.StatusUnprocessableEntity, "Line 3")
	if got := page.find("textarea").Text(); got != script {
		t.Errorf("the script became %q", got)
	}
}

func TestDrawingMoveSendsTheRowsItTouched(t *testing.T) {
	c := startApp(t).curl()
	room := c.create("/retroscreen", "width", "200", "height", "100")
	for _, step := range [][2]string{
		{"new < 5 7 2 2", "row-7 row-8"}, {"move < 0 1", "row-7 row-8 row-9"}, {"undo", "row-7 row-8 row-9"},
		{"delete_rect 0 -9 1 1", ""}, {"clear", "screen"},
	} {
		got := c.play(room, step[0]).find("hx-partial[id^=row], hx-partial#screen").Map(func(_ int, s *goquery.Selection) string { return s.AttrOr("id", "") })
		if strings.Join(got, " ") != step[1] {
			t.Errorf("%s sent %v", step[0], got)
		}
	}
}

func TestDrawingSymbolsStayText(t *testing.T) {
	c := startApp(t).browser()
	room := smallDrawing(c, "new < 0 0 1 1", "new b 1 0 1 1", "new > 2 0 1 1", "new & 3 0 1 1", `new " 0 1 1 1`)
	page := c.get(room)
	if got := page.find("#screen").Text(); got != "<b>&\n\"---\n" || page.find("#figures input").First().AttrOr("value", "") != `"` {
		t.Errorf("the screen is %q", got)
	}
}

func TestDrawingWithPlainForms(t *testing.T) {
	c := startApp(t).browser()
	room := smallDrawing(c, "new x 0 0 3 1", "new o 1 0 1 1")
	after := func(selector, want string, fields ...string) {
		t.Helper()
		if got := c.get(c.post(room+"/moves", fields...).location()).find(selector).Text(); !strings.Contains(got, want) {
			t.Errorf("after %v, %s holds %q", fields, selector, got)
		}
	}
	after("#answer", "delete_rect X Y WIDTH HEIGHT", "move", " HELP   delete_rect ")
	after("#answer", "3 pixels, 2 in view", "move", "list")
	after("#answer", "for the terminal", "move", "exit")
	after("#figures label:has([checked])", "covered", "action", "lower 1", "figure", "o")
	after("#log", "Figure o was removed", "move", "delete_rect 1 0 1 1")
	after("#log", "clear … and 1 more line", "script", "clear\nnew a 0 1 1 1")
	c.post(room+"/moves", "action", "delete").want(http.StatusUnprocessableEntity, "Choose a figure")
	page := c.post(room+"/moves", "move", "mvoe a 1 1").want(http.StatusUnprocessableEntity, "Did you mean move?")
	if got := page.find("#refused input").AttrOr("value", ""); got != "mvoe a 1 1" {
		t.Errorf("the console holds %q", got)
	}
	c.upload(room+"/moves", "bad.txt", "clear\nmove a 1 1").want(http.StatusUnprocessableEntity, "Line 2")
	c.get(room + "?ask=clear").want(http.StatusOK)
	wantDrawing(c, room, "---- a--- | a")
}

func TestDrawingExports(t *testing.T) {
	c := startApp(t).curl()
	room := smallDrawing(c, "new x -1 0 3 1", "new o 1 0 1 2", "raise x", "clear", "undo")
	for format, want := range map[string]string{"txt": "xx--\n-o--\n", "svg": ">xx</text>", "png": "\x89PNG", "script": "raise x\n"} {
		if got := c.get(room+"/export/"+format).want(http.StatusOK, want).header; got.Get("Content-Disposition") == "" {
			t.Errorf("%s is no download", format)
		}
	}
	c.get(room + "/export/gif").want(http.StatusNotFound)
	wantDrawing(c, c.upload("/retroscreen", "s.txt", c.get(room+"/export/script").body).location(), drawingOf(c, room))
}

func TestWatcherStepsBackAndForksADrawing(t *testing.T) {
	c := startApp(t).browser()
	room := smallDrawing(c, "new x 0 0 3 1", "delete x", "undo", "move x 1 1", "clear", "undo")
	watch := stateOf[drawingState](c, room).WatchURL
	for _, path := range []string{watch + "?step=1", watch + "/past?step=1"} {
		if page := c.get(path); page.find("div#past").Text() != "xxx-\n----\n" || strings.Contains(page.body, room) || page.find("#command").Length() > 0 {
			t.Errorf("%s: %s", path, page.body)
		}
	}
	for step, want := range []string{"---- ---- | ", "xxx- ---- | x", "---- -xxx | x"} {
		wantDrawing(c, c.create(watch+"/fork", "step", fmt.Sprint(step)), want)
	}
	for _, step := range []string{"-1", "3", "soon"} {
		c.post(watch+"/fork", "step", step).want(http.StatusUnprocessableEntity)
		c.get(watch + "/past?step=" + step).want(http.StatusUnprocessableEntity)
		c.get(watch + "?step=" + step).want(http.StatusOK)
	}
	c.play(c.create(watch+"/fork"), "redo")
	c.post(watch+"/moves", "move", "clear").want(http.StatusForbidden)
	wantDrawing(c, room, "---- -xxx | x")
}

func TestDrawingCompletion(t *testing.T) {
	c := startApp(t).curl().with("Accept-Language", "es")
	room := smallDrawing(c, "new x 0 0 3 1")
	c.get(room+"/completion?line=move+").want(http.StatusOK, `"line":"move x "`, `"choices":["x"]`, "move SÍMBOLO DX DY")
	c.get(room+"/completion?line=zz").want(http.StatusOK, `"choices":[]`, `"usage":""`)
}
