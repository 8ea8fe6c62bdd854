package handlers

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/internal/play"
	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/views"
	"github.com/grilla/grilla/views/classview"
)

// classPage is the projector by the watch link, and by the teacher's the list of students or the wall of a task.
func classPage(r *roomRequest, form views.Form) (pageView, error) {
	c, _ := play.As[play.Class](r.room)
	r.server.limits.Guessed(r, c.Code(), true) // so nobody in the classroom can lock the others out
	view := form.Value("view", form.Value("task", ""))
	switch {
	case c.Watching():
		roster, err := c.Roster(ctxOf(r))
		return showing(classview.ProjectorPage, roster), err
	case form.Values.Has("students") || view == "students":
		results, err := studentsByName(r, c)
		return showing(classview.StudentsPage, results), err
	}
	wall, err := c.Wall(ctxOf(r), view)
	return showing(classview.WallPage, wall), err
}

func studentsByName(r *roomRequest, c play.Class) (play.Results, error) {
	results, err := c.Results(ctxOf(r))
	results.SortByName(who(r))
	return results, err
}

func studentPage(r *roomRequest, _ views.Form) (pageView, error) {
	student, _ := play.As[play.StudentRoom](r.room)
	tasks, err := student.Tasks(ctxOf(r))
	return showing(classview.StudentPage, tasks), err
}

// showing is for a page that shows what was fetched for it, and nothing of the game.
func showing[T any](page func(views.Room, T) templ.Component, fetched T) pageView {
	return func(frame views.Room, _ play.Game) templ.Component { return page(frame, fetched) }
}

// noFragments is for pages that ask for their own: see sendLive.
func noFragments(play.Game, []room.Part, bool) []views.Fragment { return nil }

func liveFragments(r *roomRequest) ([]views.Fragment, error) {
	frame := views.Room{Origin: r.server.proxies.Origin(r), Path: r.path(), WatchPath: views.PathOf(r.room.WatchRef())}
	if student, ok := play.As[play.StudentRoom](r.room); ok {
		tasks, err := student.Tasks(ctxOf(r))
		return classview.StudentFragments(frame, tasks), err
	}
	c, ok := play.As[play.Class](r.room)
	switch {
	case !ok:
		return nil, echo.ErrNotFound
	case c.Watching():
		roster, err := c.Roster(ctxOf(r))
		return classview.ProjectorFragments(frame, roster), err
	case r.QueryParams().Has("students"):
		results, err := studentsByName(r, c)
		return classview.StudentsFragments(frame, results), err
	}
	wall, err := c.Wall(ctxOf(r), r.QueryParam("task"))
	return classview.WallFragments(frame, wall), err
}

// sendLive answers with what changes on a class's page, or with 304 if the page has that already.
func sendLive(r *roomRequest) error {
	fragments, err := liveFragments(r)
	if err == nil {
		err = r.reply(fragments...)
	}
	tag := fmt.Sprintf(`W/"%.12x"`, sha256.Sum256(r.answer))
	if r.Response().Header().Set("ETag", tag); err == nil && r.Request().Header.Get("If-None-Match") == tag {
		return r.NoContent(http.StatusNotModified)
	}
	return r.sendAnswer(err)
}

func moveClass(r *move, c play.Class) error {
	r.back = viewQuery(r.FormValue("view"))
	if verb, links := game.Split(r.moveText()); verb == "add" {
		return c.Add(ctxOf(r), play.TaskChoice{Links: typedLinks(links)})
	}
	err := c.Move(ctxOf(r), r.moveText())
	if student, ok := strings.CutPrefix(r.FormValue("move"), "rename "); ok && err == nil && r.back != "" {
		r.back += "#s" + url.PathEscape(student) // their row, in place of the dialog that the form's address names
	}
	return err
}

// viewQuery leads back to the list of students, or to the wall of a task.
func viewQuery(view string) string {
	switch view {
	case "":
		return ""
	case "students":
		return "?students"
	}
	return "?" + url.Values{"task": {view}}.Encode()
}

func forkClass(r *roomRequest, c play.Class) error {
	ref, err := c.Reuse(ctxOf(r), r.FormValue("title"))
	return enter(r, ref, err)
}

func moveStudent(*move) error { return echo.ErrNotFound }

func raceStudents(r *roomRequest, c play.Class) error {
	r.back = viewQuery(r.FormValue("task"))
	ref, err := c.Race(ctxOf(r), r.FormValue("task"), r.Request().Form["student"])
	return r.refused(enter(r, ref, err))
}

func nextTask(r *roomRequest) error {
	ref, err := r.room.NextTask(ctxOf(r))
	return enter(r, ref, err)
}
