package handlers

import (
	"net/http"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/domain/robots/sweep"
	"github.com/grilla/grilla/internal/game/experiment"
	"github.com/grilla/grilla/internal/play"
	"github.com/grilla/grilla/views"
	"github.com/grilla/grilla/views/robotsview"
)

func showExperimentStart(c echo.Context) error {
	return render(c, http.StatusOK, robotsview.ExperimentStart(views.Form{Values: c.QueryParams()}, robots.Board{}))
}

func (s *Server) createExperiment(c echo.Context) error {
	var ref play.Ref
	setup, err := readSweep(c)
	if err == nil {
		ref, err = s.play.StartExperiment(ctxOf(c), who(c), setup)
	}
	return formPage(c, s.enterFromFile(c, ref, err), "/robots/experiments", func(form views.Form) templ.Component {
		return robotsview.ExperimentStart(form, setup.Recipe.Layout)
	})
}

func readSweep(c echo.Context) (s sweep.Sweep, err error) {
	if s.Recipe, err = readFloor(c); err != nil {
		return s, err
	}
	if !keepsOwn(c, s.Recipe.Layout, robots.Dirt) {
		if s.Dirt, err = sweep.ParseCounts(c.FormValue("dirt")); err != nil {
			return s, err
		}
	}
	if !keepsOwn(c, s.Recipe.Layout, robots.Robot) {
		if s.Robots, err = sweep.ParseCounts(c.FormValue("robots")); err != nil {
			return s, err
		}
	}
	if s.Seed, err = play.ReadSeed(c.FormValue("seed")); err != nil {
		return s, err
	}
	if filled(c, "ticked") && !filled(c, "strategy") { // the page's boxes, which send nothing when none is ticked
		return s, domain.Refuse("experiment.no_strategy")
	}
	strategies, err := readStrategies(c)
	for _, strategy := range strategies {
		s.Strategies = append(s.Strategies, strategy.Name())
	}
	form := numbers{c: c, err: err}
	s.Seeds = form.get("seeds", "experiment.seeds", experiment.DefaultSeeds)
	return s, form.err
}

func moveExperiment(r *move, e play.Experiment) error { return e.Move(ctxOf(r), r.moveText()) }

// showRuns lists the runs so far, or those of the setting that the query names.
func showRuns(r *roomRequest, e play.Experiment) error {
	g, matching := e.Runs(r.QueryParam)
	page, err := renderHTML(ctxOf(r), r.viewer(r.Request().URL.RequestURI()), robotsview.ExperimentRuns(g, matching, r.QueryParams()))
	if err != nil {
		return err
	}
	return sendPage(r, http.StatusOK, page)
}

func exportRuns(r *roomRequest, e play.Experiment) error {
	table, err := e.Table(extensionOf(r), r.QueryParam)
	return download(r, table, err)
}

func watchRun(r *roomRequest, e play.Experiment) error {
	ref, err := e.Watch(ctxOf(r), r.FormValue("run"))
	return enter(r, ref, err)
}
