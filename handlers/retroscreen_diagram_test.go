package handlers

import (
	"net/http"
	"strings"
	"testing"
)

const pastedDiagram = "+-----+     +----+\n| <b> |---->| db |\n+-----+     +----+\n"

func TestDiagramIsPastedMovedAndKept(t *testing.T) {
	app := startApp(t)
	c := app.browser()
	room := c.create("/retroscreen", "diagram", pastedDiagram)
	c.get(room+"/state.json").want(http.StatusOK, `"kind":"arrow","from":"a","to":"b"`, `"kind":"box","words":"db"`)
	if page := c.get(room); page.find("#screen b").Length() > 0 || page.find("#diagram-tools[checked]").Length() == 0 {
		t.Errorf("got %s", page.body)
	}
	c.play(room, "move b 0 3")
	c.upload(room+"/moves", "d.txt", "\xff\xfeo\x00k\x00", "diagram", "").want(http.StatusSeeOther)
	app.restart()
	const want = "+-----+\n| <b> |--+\n+-----+  |\n         |  +----+\n         +->| db |\n            +----+\n\nok\n"
	c = app.browser()
	if got := c.get(room + "/export/plain").body; got != want {
		t.Errorf("got\n%s", got)
	}
	script := c.get(room + "/export/script").body
	if got := c.get(c.create("/retroscreen", "script", script, "diagram", "") + "/export/plain").body; got != want || strings.Contains(script, "route") {
		t.Errorf("the script\n%s\ndraws\n%s", script, got)
	}
	if got := c.get(room).find("#event-2").Text(); strings.TrimSpace(got) != "move b 0 3" {
		t.Errorf("the console shows %q", got)
	}
}

func TestRefusedDiagramComesBack(t *testing.T) {
	c := startApp(t).browser()
	for _, path := range []string{"/retroscreen", smallDrawing(c) + "/moves"} {
		page := c.post(path, "diagram", "a\n\a").want(http.StatusUnprocessableEntity, "Line 2", "U+0007")
		if got := page.find("[name=diagram]").Text(); got != "a\n\a" {
			t.Errorf("%s gave back %q", path, got)
		}
		c.upload(path, "empty.txt", "", "diagram", "").want(http.StatusUnprocessableEntity, "diagram is empty")
	}
}

func TestScreenIsResizedForEverybody(t *testing.T) {
	c := startApp(t).curl()
	room := smallDrawing(c, "new x 2 1 2 1")
	c.play(room, "screen 3 3").want(http.StatusOK, "Drawing 3×3", `id="rulers"`, `id="row-2"`)
	c.post(room+"/moves", "move", "screen", "arg", "2", "arg", "3").want(http.StatusUnprocessableEntity, "figure x would be left outside")
	c.play(room, "undo").want(http.StatusOK, "Drawing 4×2")
	wantDrawing(c, room, "---- --xx | x")
}

func TestForkOfAStepThatWasUndoneSince(t *testing.T) {
	c := startApp(t).browser()
	room := smallDrawing(c, "new a 0 0 1 1", "new b 1 0 1 1", "new c 2 0 1 1")
	version := c.get(room+"?step=2").find("#fork-past [name=version]").AttrOr("value", "")
	c.play(room, "undo", "undo", "new p 0 1 1 1", "new q 1 1 1 1")
	wantDrawing(c, c.create(room+"/fork", "step", "2", "version", version), "ab-- ---- | ab")
	wantDrawing(c, c.create(room+"/fork", "step", "2"), "a--- p--- | ap")
}
