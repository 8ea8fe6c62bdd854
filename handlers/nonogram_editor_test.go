package handlers

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
)

// sketch is a draft's state.json, as a script reads it.
type sketch struct {
	Version       int
	WatchURL      string `json:"watch_url"`
	PublishedURL  string `json:"published_url"`
	Rows, Cols    [][]int
	Grid          []string
	Title, Author string
	Review        *struct {
		Verdict, Level    string
		Ambiguous, Repair [][2]int
	}
}

// reviewed returns a draft's state once the solver has had its say.
func reviewed(c *client, room string) sketch {
	c.t.Helper()
	for range 2000 {
		if state := stateOf[sketch](c, room); state.Review != nil && (state.Review.Verdict != "multiple" || state.Review.Repair != nil) {
			return state
		}
		time.Sleep(10 * time.Millisecond)
	}
	c.t.Fatal("the draft was never reviewed")
	return sketch{}
}

func newDraft(c *client, width, height string, moves ...string) string {
	c.t.Helper()
	room := c.create("/nonogram/drafts", "width", width, "height", height)
	c.play(room, moves...)
	return room
}

func TestADraftIsReviewedRepairedAndKept(t *testing.T) {
	a := startApp(t)
	c := a.curl()
	room := newDraft(c, "3", "2", "paint 0 0 1 1")
	state := reviewed(c, room)
	if want := [][2]int{{0, 0}, {0, 1}, {1, 0}, {1, 1}}; state.Review.Verdict != "multiple" || !slices.Equal(state.Review.Ambiguous, want) || len(state.Review.Repair) != 1 {
		t.Fatalf("got %+v", *state.Review)
	}
	c.get(room).want(http.StatusOK, "Several solutions", "4 cells undecided")

	offered := state.Review.Repair[0]
	c.play(room, "repair")
	mended := reviewed(c, room)
	if mended.Review.Verdict != "unique" || mended.Review.Level != "easy" || mended.Grid[offered[0]][offered[1]] == state.Grid[offered[0]][offered[1]] {
		t.Fatalf("after the repair of %v: %v, %+v", offered, mended.Grid, *mended.Review)
	}

	a.restart()
	if again := reviewed(c, room); !reflect.DeepEqual(again, mended) {
		t.Errorf("after a restart: got %+v, want %+v", again, mended)
	}
	c.play(room, "undo")
	if got := stateOf[sketch](c, room).Grid; !slices.Equal(got, state.Grid) {
		t.Errorf("after undo: got %q", got)
	}
}

func TestAStrokeSendsItsCellsAndCluesAlone(t *testing.T) {
	c := startApp(t).curl()
	answer := c.play(newDraft(c, "30", "30", "paint 0 0"), "paint 4 7")
	if answer.find("[data-mark='#'], li#row4, li#col7").Length() != 3 || len(answer.body) > 4096 {
		t.Errorf("got %d bytes: %s", len(answer.body), answer.body)
	}
}

func TestDraftRefusals(t *testing.T) {
	c := startApp(t).browser()
	c.post("/nonogram/drafts", "width", "251").want(http.StatusUnprocessableEntity, "251×15")
	c.post("/nonogram/drafts", "height", "tall").want(http.StatusUnprocessableEntity, "Height")
	room := newDraft(c, "", "")
	page := c.post(room+"/moves", "move", "resize", "arg", "20", "arg", "2O").want(http.StatusUnprocessableEntity, "whole numbers")
	if typed, _ := page.find("[data-fact=height]").Attr("value"); typed != "2O" {
		t.Errorf("the height shows %q", typed)
	}
	c.post(room+"/moves", "move", "trace").want(http.StatusUnprocessableEntity, "no image")
	c.post(room+"/moves", "move", "credits", "title", strings.Repeat("a", 201)).want(http.StatusUnprocessableEntity, "200 characters")
	c.post(room+"/publish", "title", "Fog").want(http.StatusUnprocessableEntity, "blank", `value="Fog"`)
	c.get(c.create("/nonogram") + "/image").want(http.StatusNotFound)
}

func TestAWatcherOfADraftChangesNothing(t *testing.T) {
	c := startApp(t).browser()
	room := newDraft(c, "2", "1", "paint 0 0")
	watch := stateOf[sketch](c, room).WatchURL
	for _, path := range []string{"/moves", "/publish", "/image"} {
		c.post(watch+path, "move", "clear").want(http.StatusForbidden)
	}
	c.get(watch + "/image.png").want(http.StatusForbidden)
	for _, path := range []string{"", "/print", "/state.json"} {
		if page := c.get(watch + path).want(http.StatusOK); strings.Contains(page.body, room) || page.find("[data-move], #credits").Length() > 0 {
			t.Errorf("%s shows a watcher the play link or a control", path)
		}
	}
}

func TestPublishingGivesEachVisitorABoard(t *testing.T) {
	a := startApp(t)
	teacher, student := a.browser(), a.browser()
	room := newDraft(teacher, "2", "2", "paint 0 0 0 1 1 0")
	teacher.post(room+"/publish", "title", " A <corner>\n", "author", "Ana", "secret", "on").want(http.StatusSeeOther)
	teacher.play(room, "clear")
	a.restart()
	link := stateOf[sketch](teacher, room).PublishedURL
	teacher.get(room).want(http.StatusOK, a.url+link, "later changes")
	teacher.get("/").want(http.StatusOK, link)

	for _, path := range []string{"", "/print", "/state.json", "/export/non"} {
		if body := student.get(link + path).want(http.StatusOK).body; strings.Contains(body, "corner&gt;") || strings.Contains(body, "corner>") || strings.Contains(body, room) {
			t.Errorf("%s gives away the title or the draft", path)
		}
	}
	student.post(link+"/moves", "move", "paint 0 0").want(http.StatusForbidden)
	own, other := student.create(link+"/fork"), a.browser().create(link+"/fork")
	student.play(own, "paint 0 0", "paint 0 1", "paint 1 0")
	student.get(own).want(http.StatusOK, "A &lt;corner&gt;", "Ana")
	if got := stateOf[sketch](student, other).Grid; !slices.Equal(got, []string{"..", ".."}) {
		t.Errorf("another visitor's board is %q", got)
	}
	if copied := stateOf[sketch](teacher, teacher.create(room+"/fork")); copied.Title != "A <corner>" || copied.PublishedURL != "" {
		t.Errorf("the draft's fork is %+v", copied)
	}
}

// steps returns a PNG of 40×20 whose quarters go from black to white.
func steps(t *testing.T) string {
	t.Helper()
	img := image.NewGray(image.Rect(0, 0, 40, 20))
	for i := range 800 {
		img.SetGray(i%40, i/40, color.Gray{Y: uint8(i % 40 / 10 * 85)})
	}
	var data bytes.Buffer
	if err := png.Encode(&data, img); err != nil {
		t.Fatal(err)
	}
	return data.String()
}

func TestAnImageIsPreviewedAndThenTraced(t *testing.T) {
	a := startApp(t)
	c := a.browser()
	room := newDraft(c, "1", "1")
	c.get(c.upload(room+"/image", "steps.png", steps(t)).location()).want(http.StatusOK, "4×2", "At 4, each pixel")
	a.restart()
	c.htmx().get(room+"/image?side=4&threshold=100").want(http.StatusOK, "4×2", "One solution")
	c.get(room+"/image?side=999").want(http.StatusUnprocessableEntity, "from 1 to 250", `value="999"`)
	if version := stateOf[sketch](c, room).Version; version != 0 {
		t.Errorf("previews made %d moves", version)
	}
	for threshold, row := range map[string]string{"1": "#...", "100": "##..", "255": "###."} {
		c.post(room+"/moves", "move", "trace", "side", "4", "threshold", threshold).want(http.StatusSeeOther)
		if got := stateOf[sketch](c, room).Grid; !slices.Equal(got, []string{row, row}) {
			t.Errorf("threshold %s: got %q", threshold, got)
		}
	}
}

func TestUploadsThatAreNoImage(t *testing.T) {
	c := startApp(t).browser()
	room := newDraft(c, "1", "1")
	for contents, want := range map[string]string{
		"":                                   "not a PNG",
		"Dear teacher":                       "not a PNG",
		steps(t)[:60]:                        "damaged",
		"GIF89a\xff\xff\xff\xff\x00\x00\x00": "65535×65535",
		"2x1:1/1":                            "need 3 clues",
		"2x1:1/1/1":                          "row clues add up to 1",
	} {
		c.upload(room+"/image", "upload", contents).want(http.StatusUnprocessableEntity, want, `type="file"`)
	}
}

func TestADownloadedDraftOpensAgain(t *testing.T) {
	c := startApp(t).browser()
	first := newDraft(c, "3", "2", "paint 0 0 0 1 1 1")
	c.post(first+"/moves", "move", "credits", "title", "Hook").want(http.StatusSeeOther)
	for _, name := range []string{"pbm", "non"} {
		second := newDraft(c, "1", "1")
		c.upload(second+"/image", "hook."+name, c.get(first+"/export/"+name).want(http.StatusOK).body).want(http.StatusSeeOther)
		if got := stateOf[sketch](c, second); !slices.Equal(got.Grid, []string{"##.", ".#."}) || (got.Title == "Hook") != (name == "non") {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestADraftPrintsAsAPuzzleAndAsItsKey(t *testing.T) {
	c := startApp(t).browser()
	room := newDraft(c, "3", "2", "paint 0 0 0 1 1 1")
	c.post(room+"/moves", "move", "credits", "title", "<b>Hook", "secret", "on").want(http.StatusSeeOther)
	sheet, key := c.get(room+"/print").find(".paper svg"), c.get(room+"/print?solution").find(".paper svg")
	if strings.Contains(sheet.Text(), "Hook") || !strings.Contains(key.Text(), "<b>Hook") || key.Find("rect").Length()-sheet.Find("rect").Length() != 3 {
		t.Errorf("the sheet says %q and the key %q", sheet.Text(), key.Text())
	}
}
