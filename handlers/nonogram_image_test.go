package handlers

import (
	"net/http"
	"slices"
	"strings"
	"testing"
)

func TestATracingInvertsAndSaysWhenItIsBlank(t *testing.T) {
	c := startApp(t).browser()
	room := newDraft(c, "1", "1")
	c.upload(room+"/image", "steps.png", steps(t)).want(http.StatusSeeOther)
	if blank := c.get(room+"/image?side=1&threshold=1").want(http.StatusOK, "Nothing is painted"); strings.Contains(blank.body, "One solution") {
		t.Error("a blank tracing has a verdict")
	}
	c.get(room+"/image?side=1&threshold=1&invert=on").want(http.StatusOK, "Everything is painted")
	refused := c.post(room+"/trace", "side", "999", "threshold", "77", "invert", "on").want(http.StatusUnprocessableEntity, "from 1 to 250")
	if refused.find("[name=side][value='999'], [name=threshold][value='77'], [name=invert][checked], #tracing .draft-sample").Length() != 4 {
		t.Errorf("the refusal lost a field or the tracing: %s", refused.body)
	}
	c.post(room+"/trace", "invert", "on").want(http.StatusSeeOther)
	if got := stateOf[sketch](c, room); !slices.Equal(got.Grid, []string{"..##", "..##"}) {
		t.Errorf("got %q", got.Grid)
	}
	c.post(stateOf[sketch](c, room).WatchURL + "/trace").want(http.StatusForbidden)
}

func TestAStalePageChangesOnlyTheCreditThatWasEdited(t *testing.T) {
	c := startApp(t).browser()
	room := newDraft(c, "1", "1", "paint 0 0")
	stale := []string{"was_title", "", "was_author", "", "was_licence", "", "was_secret", ""}
	c.post(room+"/moves", append(stale, "move", "credits", "title", "Dot", "secret", "on", "author", "")...).want(http.StatusSeeOther)
	c.post(room+"/publish", append(stale, "title", "", "author", "Eva")...).want(http.StatusSeeOther)
	c.get(room+"/state.json").want(http.StatusOK, `"title":"Dot","author":"Eva","secret":true`)
	c.post(room+"/moves", "move", "credits", "title", "Spot").want(http.StatusSeeOther)
	if got := stateOf[sketch](c, room); got.Title != "Spot" || got.Author != "" {
		t.Errorf("a script's credits gave %+v", got)
	}
}

func TestOpeningAFileIsOneStepAndKeepsOtherCredits(t *testing.T) {
	a := startApp(t)
	c := a.browser()
	room := newDraft(c, "1", "1", "paint 0 0")
	c.post(room+"/moves", "move", "credits", "title", "Mine", "author", "Eva", "licence", "CC0", "secret", "on").want(http.StatusSeeOther)
	c.upload(room+"/image", "bar.non", "title \"A {bar}\"\nwidth 2\nheight 1\ngoal 11\n").want(http.StatusSeeOther)
	a.restart()
	const others = `,"author":"Eva","licence":"CC0","secret":true`
	for _, step := range []struct{ want, next string }{
		{`["##"],"title":"A {bar}"`, "undo"}, {`["#"],"title":"Mine"`, "redo"}, {`["##"],"title":"A {bar}"`, "clear"},
	} {
		c.get(room+"/state.json").want(http.StatusOK, step.want+others)
		c.play(room, step.next)
	}
}

func TestAFileWithNoSolutionHasNoPicture(t *testing.T) {
	c := startApp(t).browser()
	page := newDraft(c, "1", "1") + "/image"
	for file, cause := range map[string]string{noSolution: "The row clues", "init([[2],[]], [[2],[]], [[_,_],[_,_]]).": "No picture fits"} {
		c.upload(page, "init.pl", file).want(http.StatusUnprocessableEntity, "no picture to use. "+cause)
	}
}

func TestADraftsFilesAreNamedAfterATitleThatIsNotHidden(t *testing.T) {
	c := startApp(t).browser()
	room := newDraft(c, "1", "1", "paint 0 0")
	for _, test := range []struct{ secret, format, want string }{{"", "non", "casa-roja.non"}, {"", "pl", "init.pl"}, {"on", "non", "nonogram.non"}} {
		c.post(room+"/moves", "move", "credits", "title", "../Casa roja!", "secret", test.secret).want(http.StatusSeeOther)
		if got := c.get(room + "/export/" + test.format).header.Get("Content-Disposition"); got != "attachment; filename="+test.want {
			t.Errorf("%+v: got %s", test, got)
		}
	}
}

func TestAnAmbiguousDraftOpensAsItselfOrSaysWhyNot(t *testing.T) {
	c := startApp(t).browser()
	for _, stroke := range []string{"paint 0 0 1 1", "paint 0 1 1 0"} {
		first := newDraft(c, "2", "2", stroke)
		for name, keeps := range map[string]bool{"json": true, "non": true, "xml": true, "pbm": true, "nin": false, "pl": false} {
			second := newDraft(c, "1", "1")
			page := c.get(c.upload(second+"/image", "x."+name, c.get(first+"/export/"+name).body).location()).want(http.StatusOK)
			told := strings.Contains(page.find("#notice").Text(), "several pictures")
			if told == keeps || keeps && !slices.Equal(stateOf[sketch](c, second).Grid, stateOf[sketch](c, first).Grid) {
				t.Errorf("%s, %s: got %q, and the notice %q", stroke, name, stateOf[sketch](c, second).Grid, page.find("#notice").Text())
			}
		}
	}
}

func TestSheetsAndLinksSayWhatTheyGiveAway(t *testing.T) {
	c := startApp(t).browser()
	room := newDraft(c, "2", "2", "paint 0 0 1 1")
	c.get(room+"/print").want(http.StatusOK, "several solutions")
	c.get(c.create("/nonogram", "puzzle", "2x2:1/1/1/1")+"/print").want(http.StatusOK, "several solutions")
	c.get(c.create("/nonogram", "puzzle", "2x1:1/1/1")+"/print").want(http.StatusOK, "no solution")
	c.play(room, "paint 0 1")
	if c.get(room+"/print").find("#caveat").Length() > 0 {
		t.Error("a puzzle with one solution has a warning")
	}
	c.get(room).want(http.StatusOK, "gives the answer away")
	c.htmx().post(room+"/moves", "move", "credits", "title", "A 猫").want(http.StatusOK, "lacks 猫")
	c.get(c.create("/nonogram", "puzzle", "title 猫\nwidth 1\nheight 1\ngoal 1")).want(http.StatusOK, "lacks 猫")
}

func TestTwoBoxesOfClues(t *testing.T) {
	c := startApp(t).browser()
	c.htmx().post("/nonogram/clues", "rows", "2\n1", "columns", "2\n2").want(http.StatusOK, "add up to 3 and the columns to 4")
	c.htmx().post("/nonogram/clues", "rows", "2\n1", "columns", "2\n1 y").want(http.StatusOK, "Columns. Line 2")
	c.post("/nonogram", "rows", "3\n1", "columns", "2\n2").want(http.StatusUnprocessableEntity, "row 1 needs 3 cells")
	refused := c.post("/nonogram", "rows", "2\n1", "columns", "2\n2").want(http.StatusUnprocessableEntity, "add up to 3")
	if got := refused.find("#clues [name=rows]").Text(); got != "2\n1" {
		t.Errorf("the box holds %q", got)
	}
	c.get(c.create("/nonogram", "rows", "2\r\n1\r\n", "columns", "2, 1")+"/state.json").want(http.StatusOK, `"rows":[[2],[1]],"cols":[[2],[1]]`)
}

func TestAPhotographMayBeLargerThanOtherUploads(t *testing.T) {
	c := startApp(t).browser()
	page := newDraft(c, "1", "1") + "/image"
	c.get(page).want(http.StatusOK, `data-max-bytes="33554432"`)
	c.upload(page, "steps.png", steps(t)+strings.Repeat("\x00", 11<<20)).want(http.StatusSeeOther)
	c.upload(page, "photo.heic", "\x00\x00\x00\x18ftypheic\x00\x00\x00\x00").want(http.StatusUnprocessableEntity, "HEIC", "as a JPEG", "Use this picture")
}
