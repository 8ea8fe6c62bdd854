package handlers

import (
	"encoding/json"
	"net/http"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/domain/robots/sweep"
	"github.com/grilla/grilla/internal/game/simulation"
	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/views/robotsview"
)

// maxHistory is how many of a visitor's latest runs the history holds.
const maxHistory = 5000

func (s *Server) historyRoutes(g *echo.Group) {
	g.GET("/history", s.showHistory)
	g.GET("/history.csv", s.exportHistory)
}

func (s *Server) showHistory(c echo.Context) error {
	history, err := s.history(c)
	if err != nil {
		return err
	}
	return render(c, http.StatusOK, robotsview.HistoryPage(history))
}

func (s *Server) exportHistory(c echo.Context) error {
	history, err := s.history(c)
	if err != nil {
		return err
	}
	records := [][]string{append(sweep.Columns(), "walls", "finished")}
	for _, run := range history.Matching() {
		records = append(records, append(run.Record(), strconv.Itoa(run.Walls), run.At.UTC().Format(time.RFC3339)))
	}
	table, err := csvFile("robots-history.csv", records)
	if err != nil {
		return err
	}
	return table.send(c)
}

// history returns the visitor's finished runs, with the filters in the request's query.
func (s *Server) history(c echo.Context) (robotsview.History, error) {
	history := robotsview.History{Query: c.QueryParams(), Now: s.Store.Now(), Limit: maxHistory}
	finished, err := s.Store.Achievements(c.Request().Context(), room.Query{Visitor: visitorOf(c).id, Kinds: []string{simulationKind}, Limit: maxHistory})
	if err != nil {
		return history, err
	}
	for _, result := range finished {
		var stored simulation.Statistics
		if err := json.Unmarshal([]byte(result.Data), &stored); err != nil {
			return history, err
		}
		history.Runs = append(history.Runs, robotsview.PastRun{
			Result: sweep.Result{
				Strategy: stored.Strategy, Width: stored.Width, Height: stored.Height, Dirt: stored.Dirt, Robots: len(stored.Robots), Seed: stored.Seed,
				Ticks: stored.Ticks, Steps: stored.Travelled, LowerBound: stored.LowerBound, DirtLeft: stored.Dirt - stored.Cleaned,
			},
			Walls: stored.Walls, At: result.At, RoomPath: roomPath(result.Kind, result.Link), Key: result.Key,
		})
	}
	return history, nil
}
