package handlers

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/internal/game/puzzle/lesson"
	"github.com/grilla/grilla/internal/play"
	"github.com/grilla/grilla/views/nonogramview"
)

func showLessons(c echo.Context) error {
	return render(c, http.StatusOK, nonogramview.LessonsPage(lesson.Rules()))
}

// showLesson plays the query's move on the query's board. That changes nothing stored, so it is a GET.
func showLesson(c echo.Context) error {
	form := numbers{c: c}
	step, move := form.get("step", "lesson.step_field", 0), c.QueryParam("move")
	if form.err != nil {
		return form.err
	}
	if cell := c.QueryParam("cell"); cell != "" {
		move = c.QueryParam("mode") + " " + cell
	}
	e, err := play.Exercise(c.Param("name"), step, c.QueryParam("board"), move)
	if err != nil {
		return err
	}
	e.Shown = e.Shown || c.QueryParams().Has("show")
	if e.Lesson == lesson.Tutorial && e.Done() {
		visitorOf(c).session.Values["tutorial"] = "done"
	}
	page := nonogramview.Lesson{Exercise: e, Mode: c.QueryParam("mode")}
	if from := localPath(c.QueryParam("from")); from != "/" {
		page.From = from
	}
	if fromHtmx(c) {
		return render(c, http.StatusOK, page.Changes())
	}
	return render(c, http.StatusOK, page.Page())
}
