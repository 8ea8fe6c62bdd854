package handlers

import (
	"context"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/domain/robots/sweep"
	"github.com/grilla/grilla/internal/game/experiment"
	"github.com/grilla/grilla/internal/game/simulation"
	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/views"
	"github.com/grilla/grilla/views/robotsview"
)

const (
	experimentKind = "experiment"
	// recordEvery is how long an experiment gathers results before it logs them and redraws its pages.
	recordEvery = 300 * time.Millisecond
)

func (s *Server) experimentRoutes(g *echo.Group) {
	g.GET("/experiments", experimentStart)
	g.POST("/experiments", s.createExperiment)
	g.GET("/:id/runs", s.seated(only(experimentRoom.runs)))
	g.POST("/:id/runs", s.seated(only(experimentRoom.open)))
}

func experimentStart(c echo.Context) error {
	return render(c, http.StatusOK, robotsview.ExperimentStart(views.Form{Values: c.QueryParams()}, robots.Board{}))
}

func (s *Server) createExperiment(c echo.Context) error {
	setup, err := readSweep(c)
	if err == nil {
		err = s.pool.Do(c.Request().Context(), func() error { return experiment.Validate(setup) }) // it draws a board for each count
	}
	if err == nil {
		err = s.create(c, experimentKind, setup, nil)
	}
	if err == nil {
		return nil
	}
	return formPage(c, err, "/robots/experiments", func(form views.Form) templ.Component {
		return robotsview.ExperimentStart(form, setup.Recipe.Layout)
	})
}

func readSweep(c echo.Context) (s sweep.Sweep, err error) {
	if s.Recipe, err = readFloor(c); err != nil {
		return s, err
	}
	if s.Dirt, err = sweep.ParseCounts(c.FormValue("dirt")); err != nil {
		return s, err
	}
	if s.Robots, err = sweep.ParseCounts(c.FormValue("robots")); err != nil {
		return s, err
	}
	if s.Seed, err = readSeed(c.FormValue("seed")); err != nil {
		return s, err
	}
	strategies, err := readStrategies(c)
	if err != nil {
		return s, err
	}
	for _, strategy := range strategies {
		s.Strategies = append(s.Strategies, strategy.Name())
	}
	form := numbers{c: c}
	s.Seeds = form.get("seeds", "experiment.seeds", robotsview.ExperimentSeeds)
	return s, form.err
}

type experimentRoom struct{ *experiment.Game }

func openExperiment(setup string) (hosted, error) {
	g, err := experiment.Open(setup)
	return experimentRoom{g}, err
}

func (r experimentRoom) title() domain.Message { return robotsview.ExperimentTitle(r.Sweep) }

func (r experimentRoom) page(frame views.Room) templ.Component {
	return robotsview.ExperimentPage(frame, r.Game)
}

func (r experimentRoom) fragments(parts []room.Part, watching bool) []views.Fragment {
	return robotsview.ExperimentFragments(r.Game, parts, watching)
}

func (r experimentRoom) move(s *seat) error {
	return s.commit(func(time.Time) (room.Outcome, error) { return r.Resolve(s.moveText()) })
}

// snapshot returns a copy of the experiment that can be read unlocked.
func (r experimentRoom) snapshot(in *room.Room) (g experiment.Game) {
	in.Read(func(room.Stamp) { g = *r.Game })
	return g
}

// tend keeps a job measuring. Stopping changes the job's goal, which cuts short the run in hand.
func (r experimentRoom) tend(s *Server, in *room.Room) {
	if g := r.snapshot(in); !g.Done() {
		in.StartJob("measure", strconv.Itoa(g.Switches), func(ctx context.Context) (err error) {
			for g := r.snapshot(in); g.Running() && err == nil; g = r.snapshot(in) {
				err = r.advance(ctx, s, in, g.NextBoard())
			}
			return err
		})
	}
}

// advance measures boards from first on for a while, and logs them. Each board
// takes its own turn in the pool, so that other background work gets between.
func (r experimentRoom) advance(ctx context.Context, s *Server, in *room.Room, first int) error {
	var results []sweep.Result
	var err error
	for board, began := first, time.Now(); err == nil && board < r.Sweep.Boards() && time.Since(began) < recordEvery; board++ {
		err = s.pool.Background(ctx, func() error {
			more, err := r.Sweep.Measure(ctx, board)
			results = append(results, more...)
			return err
		})
	}
	reason, refused := domain.Reason(err)
	if err != nil && !refused {
		return err
	}
	return in.Commit(ctx, "", func(time.Time) (room.Outcome, error) {
		if refused && len(results) == 0 {
			return r.Fail(reason)
		}
		return r.Record(first, results)
	}, nil)
}

// runs lists the runs so far, or those of the setting that the query names.
func (r experimentRoom) runs(s *seat) error {
	g := r.snapshot(s.room)
	html, err := draw(s.view(s.Request().URL.RequestURI()), robotsview.ExperimentRuns(&g, s.QueryParams()))
	if err != nil {
		return err
	}
	return sendPage(s, http.StatusOK, html)
}

// open plans one of the runs again, and plays it in a room of its own.
func (r experimentRoom) open(s *seat) error {
	g := r.snapshot(s.room)
	number, err := strconv.Atoi(s.FormValue("run"))
	if err != nil || number < 1 || number > len(g.Results) {
		return domain.Refuse("experiment.no_such_run", "Run", s.FormValue("run"))
	}
	var order simulation.Order
	if order.Recipe, order.Seed, err = g.Sweep.Trial(g.BoardOf(number - 1)); err != nil {
		return err
	}
	if order.Strategies, err = simulation.Strategies(g.Results[number-1].Strategy); err != nil {
		return err
	}
	return s.server.startSimulation(s.Context, order, true)
}

func (r experimentRoom) export(s *seat, format string) (file, error) {
	if format != "csv" {
		return file{}, unknownFormat(format)
	}
	records := [][]string{sweep.Columns()}
	for _, result := range r.snapshot(s.room).Results {
		records = append(records, result.Record())
	}
	return csvFile(fmt.Sprintf("experiment-%d.csv", r.Sweep.Seed), records)
}

type experimentState struct {
	stateHead
	Sweep   sweep.Sweep    `json:"sweep"`
	Runs    int            `json:"runs"`
	Running bool           `json:"running"`
	Done    bool           `json:"done"`
	Results []sweep.Result `json:"results"`
}

func (r experimentRoom) state(head stateHead) any {
	return experimentState{head, r.Sweep, r.Sweep.Runs(), r.Running(), r.Done(), append([]sweep.Result{}, r.Results...)}
}
