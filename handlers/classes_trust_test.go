package handlers

import (
	"bytes"
	"encoding/csv"
	"net/http"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/grilla/grilla/internal/class"
	"github.com/grilla/grilla/internal/play"
)

const rowOfThree = `{"rows": [[3]], "cols": [[1], [1], [1]]}`

// join enters a class under a name, and returns the student's own link and state.
func (c *client) join(class, name string) (own string, state play.StudentState) {
	c.t.Helper()
	own = c.create("/join/"+stateOf[play.ClassState](c.curl(), class).Code, "name", name)
	return own, stateOf[play.StudentState](c, own)
}

// resultOf returns the figures in the first row of a class's CSV.
func resultOf(c *client, class string) string {
	c.t.Helper()
	rows, err := csv.NewReader(strings.NewReader(c.get(class + "/export/csv").body)).ReadAll()
	if err != nil {
		c.t.Fatal(err)
	}
	return strings.Join(rows[1][2:], ",")
}

func TestWrongKeysAreSlowedForOneNameAlone(t *testing.T) {
	a := startApp(t)
	taught := a.curl().create("/classes", "picture", "01")
	ana, thief := a.browser(), a.browser()
	own, state := ana.join(taught, "Ana")
	_, bens := a.curl().join(taught, "Ben")
	join := "/join/" + stateOf[play.ClassState](ana, taught).Code
	if page := thief.post(join, "name", "ana").want(http.StatusUnprocessableEntity, "type your key"); page.find("input[name=key]").Length() != 1 {
		t.Error("the page does not ask for the key")
	}
	for range class.GuessBurst {
		thief.post(own+"/key", "key", "AAAA").want(http.StatusUnprocessableEntity, "not the key")
	}
	thief.post(join, "name", "Ana", "key", state.Key).want(http.StatusTooManyRequests, "wrong keys")
	thief.post(join, "name", "Anna", "key", state.Key).want(http.StatusUnprocessableEntity, "Nobody here is called Anna")
	if ana.create(join, "name", "ANA") != own {
		t.Error("guesses at her name have locked Ana's own browser out")
	}
	a.browser().create(join, "name", "ben", "key", strings.ToLower(bens.Key))
}

func TestNoPageOfAClassShowsASecretUnasked(t *testing.T) {
	a := startApp(t)
	teacher := a.browser()
	secret := teacher.create("/classes", "picture", "01", "new_board", "on")
	own, student := a.curl().join(secret, "Ana")
	a.curl().play(student.Tasks[0].URL, "paint 0 0")
	state := stateOf[play.ClassState](a.curl(), secret)
	shown := teacher.get(secret + "?students").location()
	shown = strings.TrimSuffix(shown, "?students")
	for _, page := range []string{"/", "/rooms", shown, shown + "?task=2", shown + "?students", shown + "/live", "/classes?class=" + shown, state.WatchURL, state.Students[0].Tasks[0].WatchURL} {
		body := teacher.get(page).want(http.StatusOK).body
		for _, kept := range []string{path.Base(secret), path.Base(own), path.Base(student.Tasks[0].URL), ">" + student.Key + "<"} {
			if strings.Contains(body, kept) {
				t.Errorf("%s shows %s", page, kept)
			}
		}
	}
	if links := teacher.get(state.WatchURL).find("a:not([href='#main'])"); links.Length() > 0 {
		t.Errorf("the projector leads to %s", links.AttrOr("href", ""))
	}
	teacher.get(shown+"?link").want(http.StatusOK, secret)
	teacher.get(shown+"?students&keys").want(http.StatusOK, student.Key)
	a.browser().get(shown).want(http.StatusForbidden, "only in the browser that made the class")
	a.curl().post(shown+"/moves", "move", "close").want(http.StatusForbidden)
	a.browser().get(secret).want(http.StatusOK, "Ana")
	teacher.with("Accept", "*/*").get(secret).want(http.StatusOK)
}

func TestATaskShowsNothingThatItsAuthorHid(t *testing.T) {
	a := startApp(t)
	teacher, student := a.browser(), a.browser()
	drawing := teacher.create("/retroscreen")
	teacher.play(drawing, "text a 0 0 ELEPHANT", "delete a", "text b 0 1 Which animal?")
	file := teacher.upload("/nonogram", "elephant.non", "title \"Elephant\"\nwidth 1\nheight 1\nrows\n1\ncolumns\n1\n").location()
	draft := teacher.create("/nonogram/drafts")
	teacher.play(draft, "paint 0 0")
	teacher.htmx().post(draft+"/moves", "move", "credits", "title", "Elephant", "secret", "on").want(http.StatusOK)
	own, state := student.join(teacher.create("/classes", "task", drawing, "task", teacher.create(file+"/fork"), "task", draft), "Ana")
	pages := []string{own, own + "/state.json", "/rooms", state.Tasks[0].URL + "/export/script", draft + "/export/pl", draft + "/export/g"}
	for _, task := range state.Tasks {
		pages = append(pages, task.URL, task.URL+"/state.json")
	}
	for _, format := range []string{"pl", "g", "non", "xml", "json", "svg"} {
		pages = append(pages, state.Tasks[1].URL+"/export/"+format, state.Tasks[2].URL+"/export/"+format)
	}
	slices.Reverse(pages) // the list comes after the visits
	for _, page := range pages {
		if strings.Contains(strings.ToLower(student.get(page).want(http.StatusOK).body), "elephant") {
			t.Errorf("%s gives the answer away", page)
		}
	}
	student.post(state.Tasks[0].URL+"/moves", "move", "undo").want(http.StatusUnprocessableEntity)
	student.play(state.Tasks[1].URL, "paint 0 0").want(http.StatusOK, "Elephant")
}

func TestATitleInsideAFileStaysHiddenInARoomThatWasRenamed(t *testing.T) {
	a := startApp(t)
	teacher, student := a.browser(), a.browser()
	file := teacher.upload("/nonogram", "elephant.non", "title \"Elephant\"\nwidth 1\nheight 1\nrows\n1\ncolumns\n1\n").location()
	teacher.create(file+"/name", "name", "Warm-up")
	_, state := student.join(teacher.create("/classes", "task", file), "Ana")
	if strings.Contains(student.get(state.Tasks[0].URL).want(http.StatusOK, "Warm-up").body, "Elephant") {
		t.Error("the task gives the answer away")
	}
	student.play(state.Tasks[0].URL, "paint 0 0").want(http.StatusOK, "Elephant")
}

func TestPublishingAPuzzleDoesNotMakeAPlayerItsAuthor(t *testing.T) {
	a := startApp(t)
	teacher, ana := a.browser(), a.browser()
	draft := teacher.create("/nonogram/drafts")
	teacher.play(draft, "paint 0 0")
	teacher.htmx().post(draft+"/moves", "move", "credits", "title", "Elephant", "secret", "on").want(http.StatusOK)
	_, state := ana.join(teacher.create("/classes", "task", draft), "Ana")
	published := pathOf(ana.create(state.Tasks[0].URL + "/publish"))
	if strings.Contains(ana.get("/rooms").want(http.StatusOK, published).body, "Elephant") {
		t.Error("her list gives the hidden title away")
	}
	ana.get("/nonogram/booklet?answers=on&room=" + published).want(http.StatusForbidden)
}

func TestAStudentCannotTakeATaskWhereHelpIsNotCounted(t *testing.T) {
	a := startApp(t)
	ana, ben := a.browser(), a.browser()
	taught := a.curl().create("/classes", "picture", "01")
	_, state := ana.join(taught, "Ana")
	ben.join(taught, "Ben")
	task, watch := state.Tasks[0].URL, stateOf[play.ClassState](a.curl(), taught).Students[1].Tasks[0].WatchURL
	fork := ana.create(task + "/fork")
	for _, link := range []string{task, fork, watch} {
		ana.post("/classes", "task", link).want(http.StatusUnprocessableEntity, "cannot be a task")
	}
	if ana.get(fork).want(http.StatusOK, "type your key").find("#assign").Length() > 0 {
		t.Error("her fork offers to be assigned")
	}
	ana.play(ana.create(watch+"/fork"), "hint")
	if got := stateOf[play.ClassState](a.curl(), taught).Students; got[0].Tasks[0].Helps == nil || *got[0].Tasks[0].Helps != 1 || got[1].Tasks[0].Helps != nil {
		t.Errorf("after her hint in a fork of Ben's board, the results are %+v", got)
	}
}

func TestTheSolutionsDownloadIsHelp(t *testing.T) {
	a := startApp(t)
	c := a.browser()
	puzzle := c.create("/nonogram", "puzzle", rowOfThree)
	watch, published := stateOf[stateHead](c, puzzle).WatchURL, pathOf(c.create(puzzle+"/publish"))
	c.get(watch+"/export/pbm").want(http.StatusForbidden, "only after the puzzle is solved")
	c.get(published + "/export/pbm").want(http.StatusForbidden)
	c.get(puzzle + "/export/pbm").want(http.StatusOK)
	c.get(puzzle + "/export/pbm").want(http.StatusOK)
	c.play(puzzle, "paint 0 0 0 2").want(http.StatusOK, "with help")
	c.get(watch + "/export/pbm").want(http.StatusOK)
	if helps := stateOf[puzzleState](c, puzzle).Helps; helps != 1 {
		t.Errorf("a double click on the download is %d helps", helps)
	}
}

func TestHelpInAForkCountsForItsStudentAndNotForTheTeacher(t *testing.T) {
	a := startApp(t)
	teacher, ana := a.browser(), a.browser()
	taught := teacher.create("/classes", "task", teacher.create("/robots", "board", "R.*"), "sense", "1")
	_, state := ana.join(taught, "Ana")
	watch := stateOf[play.ClassState](teacher, taught).Students[0].Tasks[0].WatchURL
	teacher.play(teacher.create(watch+"/fork"), "strategy greedy")
	if got, sense := resultOf(teacher, taught), stateOf[simulationState](ana, state.Tasks[0].URL).Sense; got != ",,,,," || sense == nil || *sense != 1 {
		t.Errorf("before Ana begins, her result is %s and her robots sense %v", got, sense)
	}
	ana.play(ana.create(ana.create(watch+"/fork")+"/fork"), "strategy greedy")
	ana.play(state.Tasks[0].URL, "strategy optimized")
	if got := resultOf(teacher, taught); got != "false,0,,2,," {
		t.Errorf("after two strategies, her result is %s", got)
	}
}

func TestAForkThatOutlivesItsTaskStaysOffTheTabletThatItsStudentLeft(t *testing.T) {
	for _, ending := range []string{"drop 1", "remove 1", "delete"} {
		a := startApp(t)
		teacher, tablet, phone := a.browser(), a.browser(), a.browser()
		taught := teacher.create("/classes", "task", teacher.create("/nonogram", "puzzle", rowOfThree))
		own, state := tablet.join(taught, "Ana")
		fork := tablet.create(state.Tasks[0].URL + "/fork")
		tablet.get(fork).want(http.StatusOK)
		tablet.create(own + "/leave")
		phone.create("/join/"+stateOf[play.ClassState](teacher, taught).Code, "name", "Ana", "key", state.Key)
		phone.get(fork).want(http.StatusOK)
		if ending == "delete" {
			teacher.create(taught + "/delete")
		} else {
			teacher.play(taught, ending)
		}
		for more := true; more; {
			var err error
			more, err = a.store.Erase(t.Context(), func(int64) {})
			mustDo(t, err)
		}
		tablet.get("/rooms.json").want(http.StatusOK, `"total":0`)
		phone.get("/rooms.json").want(http.StatusOK, fork)
	}
}

func TestTheWorkbookHasTheResultsAsNumbers(t *testing.T) {
	c := startApp(t).curl()
	taught := c.create("/classes", "task", c.create("/nonogram", "puzzle", rowOfThree))
	_, state := c.join(taught, "=Ána")
	c.play(state.Tasks[0].URL, "paint 0 0")
	book, err := excelize.OpenReader(bytes.NewReader([]byte(c.get(taught + "/export/xlsx").want(http.StatusOK).body)))
	mustDo(t, err)
	rows, err := book.GetRows("Results")
	mustDo(t, err)
	if kind, _ := book.GetCellType("Results", "D2"); strings.Join(rows[1], "|") != "=Ána|1. Nonogram 3×1|false|0.25|0|0" || kind != excelize.CellTypeUnset {
		t.Errorf("the row is %q, and the progress is of type %v", rows[1], kind)
	}
}

func TestInstructionsAreKeptAsTextWithinTheirLimit(t *testing.T) {
	c := startApp(t).browser()
	longest := strings.Repeat("ñ", class.MaxInstructions)
	c.post("/classes", "picture", "01", "instructions", longest+"!").want(http.StatusUnprocessableEntity, "these have 2001", longest+"!")
	taught := c.create("/classes", "picture", "01", "instructions", longest)
	c.create(taught+"/moves", "move", "instruct 1 <b>One</b>\r\nTwo")
	own, state := c.join(taught, "Ana")
	for _, page := range []string{own, state.Tasks[0].URL} {
		c.get(page).want(http.StatusOK, "&lt;b&gt;One&lt;/b&gt;\nTwo")
	}
}

func TestAnOpenBoardIsToldOfItsClass(t *testing.T) {
	a := startApp(t)
	c, taught := a.browser(), a.curl().create("/classes", "picture", "01")
	own, state := c.join(taught, "Ana")
	for _, change := range []func(){
		func() { c.play(taught, "close") },
		func() { c.play(taught, "open") },
		func() { c.create(own + "/leave") },
	} {
		live := c.get(state.Tasks[0].URL).find("[hx-get*='/live']").AttrOr("hx-get", "")
		before := c.htmx().get(live).want(http.StatusNoContent).header.Get("HX-Refresh")
		if change(); before != "" || c.htmx().get(live).header.Get("HX-Refresh") != "true" {
			t.Errorf("%s does not reload the page when it should, and only then", live)
		}
	}
}

// Up to schema 0004, linking gave a second browser the first one's ID.
func TestBrowsersThatSharedAnIDCanLeaveEachOther(t *testing.T) {
	eachFixture(t, func(a *app, states map[string]any) {
		for address := range states {
			if !strings.HasPrefix(address, "/retroscreen") || a.roomAt(address).Creator == "" {
				continue
			}
			if browser, err := a.store.Browser(t.Context(), a.roomAt(address).Creator); err != nil || !browser.Shared {
				return
			}
			laptop, phone := a.browser(), a.browser()
			laptop.assume(a.roomAt(address).Creator)
			phone.assume(a.roomAt(address).Creator)
			laptop.header.Set("Cookie", strings.Split(laptop.get("/me").header.Get("Set-Cookie"), ";")[0])
			before := laptop.get("/rooms.json").body
			laptop.create("/me/leave")
			laptop.get("/rooms.json").want(http.StatusOK, `"total":0`)
			phone.get("/rooms.json").want(http.StatusOK, before, `"game":"classes"`)
			return
		}
	})
}
