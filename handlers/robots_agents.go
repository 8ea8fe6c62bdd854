package handlers

import (
	"net/http"
	"net/url"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots/planner"
	"github.com/grilla/grilla/internal/play"
	"github.com/grilla/grilla/static"
	"github.com/grilla/grilla/views"
	"github.com/grilla/grilla/views/robotsview"
)

func showAgents(c echo.Context) error {
	return render(c, http.StatusOK, robotsview.AgentsPage(views.Form{}))
}

// createAgentsRoom is createSimulation for the newcomer's page, where a form with the field "plan" must bring one.
func (s *Server) createAgentsRoom(c echo.Context) error {
	var query string
	switch plan, err := readPlan(c); {
	case err != nil:
		return err
	case plan == nil && c.Request().Form.Has("plan"):
		return formPage(c, errNoPlan, "/robots/agents", robotsview.AgentsPage)
	case plan == nil:
		query = "?code=1"
	}
	ref, err := s.startFromForm(c)
	return formPage(c, leadTo(c, views.PathOf(ref)+query, s.nameAfterFile(c, ref, err)), "/robots/agents", robotsview.AgentsPage)
}

func sendStarter(c echo.Context) error {
	source, ok := static.File("starters/" + c.Param("name"))
	if !ok {
		return echo.ErrNotFound
	}
	return download(c, play.File{Name: c.Param("name"), MediaType: "text/plain; charset=utf-8", Data: source}, nil)
}

var errNoPlan = domain.Refuse("plan.missing")

// readPlan returns the field "plan", as an upload or else as text, or nil if it is blank.
// A page sends it as text in any case, so its upload is the field "file".
func readPlan(c form) ([]byte, error) {
	field := "plan"
	if fieldsOf(c).Has("plan") {
		field = "file"
	}
	switch file, err := uploadIn(c, field); {
	case err != nil || file.Name != "":
		return file.Data, err
	case filled(c, "plan"):
		return []byte(c.FormValue("plan")), nil
	}
	return nil, nil
}

// startPlan races a plan against the form's strategies, of which there need be none.
func (s *Server) startPlan(c echo.Context, plan []byte) (ref play.Ref, err error) {
	var rivals []planner.Strategy
	if filled(c, "strategy") {
		if rivals, err = readStrategies(c); err != nil {
			return play.Ref{}, err
		}
	}
	return s.play.StartPlan(ctxOf(c), who(c), plan, c.FormValue("sender"), rivals, c.Request().Form.Has("play"))
}

// planNameHeader tells a plan's sender the name that it has in the room.
const planNameHeader = "Grilla-Plan"

func addPlan(r *move, s play.Simulation) error {
	switch plan, err := readPlan(r); {
	case err != nil:
		return err
	case plan == nil:
		return errNoPlan
	default:
		name, err := s.AddPlan(ctxOf(r), plan, r.FormValue("sender"))
		if err == nil {
			r.Response().Header().Set(planNameHeader, url.QueryEscape(name))
		}
		return err
	}
}
