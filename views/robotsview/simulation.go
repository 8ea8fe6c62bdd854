package robotsview

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/domain/robots/planner"
	"github.com/grilla/grilla/internal/game/simulation"
	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/views"
)

// SimulationFragments renders the parts of a simulation.
func SimulationFragments(g *simulation.Game, parts []room.Part, watching bool) []views.Fragment {
	var fragments []views.Fragment
	add := func(id string, view templ.Component) {
		fragments = append(fragments, views.Fragment{ID: id, View: view})
	}
	for _, part := range parts {
		whole := part == room.Whole
		if whole {
			fragments = append(fragments, views.TitleFragment(g.Title()))
			add("lanes", simulationLanes(g, nobody))
			add("about", simulationAbout(g.Setup, watching))
			add("choices", robotChoices(g, nobody))
		}
		if whole || part.Name == simulation.TickPart {
			add("timeline", simulationTimeline(g, watching))
		}
		if whole || part.Name == simulation.TickPart && g.Race() {
			add("race-chart", raceChart(g))
		}
		if whole || part.Name == simulation.ControlsPart {
			add("buttons", simulationButtons(g, watching))
			add("speed", simulationSpeed(g, views.Form{}, watching))
		}
		if whole || part.Name == simulation.EndPart {
			add("results", simulationResults(g))
			add("confetti", simulationConfetti(g))
			add("outcome", simulationOutcome(g))
		}
		fragments = append(fragments, laneFragments(g, part)...)
	}
	return fragments
}

func laneFragments(g *simulation.Game, part room.Part) []views.Fragment {
	switch lane := part.X; part.Name {
	case simulation.RobotsPart:
		return []views.Fragment{{ID: laneID(lane, "robots"), View: laneRobots(g, lane)}}
	case simulation.DirtPart:
		return []views.Fragment{
			{ID: laneID(lane, "dirt"), View: laneDirt(g, lane), SVG: true},
			{ID: laneID(lane, "progress"), View: laneProgress(g, lane)},
		}
	case simulation.TrailPart:
		return []views.Fragment{{ID: stretchID(lane, part.Y), View: laneStretch(g, lane, part.Y), SVG: true}}
	}
	return nil
}

func laneID(lane int, name string) string { return name + "-" + strconv.Itoa(lane) }

func stretchID(lane, stretch int) string { return laneID(lane, "trail") + "-" + strconv.Itoa(stretch) }

// simulationPace returns the classes that make a glide last as long as a tick, in steps of 50 ms.
// Each glide costs the browser a layer, so a crowd at speed hops instead, and keeps up with no GPU.
func simulationPace(g *simulation.Game) string {
	const stepMS, mostGlidesASecond = 200, 500
	ms := stepMS
	if g.Playing {
		ms = g.Playback.SpeedMS
	}
	if len(g.Runs)*g.Runs[0].Robots()*1000 > mostGlidesASecond*ms {
		return ""
	}
	return "gliding pace-" + strconv.Itoa(ms/50)
}

func strategyMessage(name string) domain.Message { return domain.Say("simulation.strategy_" + name) }

func strategyName(ctx context.Context, name string) string {
	return views.Tell(ctx, strategyMessage(name))
}

// strategyChoices returns each strategy's name, and then the race of them all.
func strategyChoices() (names []string) {
	for _, strategy := range planner.Strategies() {
		names = append(names, strategy.Name())
	}
	return append(names, simulation.Everyone)
}

// raceWithout returns the move that takes a lane out of a race.
func raceWithout(setup simulation.Setup, lane int) string {
	return "strategy " + strings.Join(slices.Delete(setup.Strategies(), lane, lane+1), " ")
}

// dirtChart plots each run's dirt left so far. Its axis starts a little past the shortest run, and doubles
// as needed: a random walk can take a hundred times longer, and would flatten the others from the start.
func dirtChart(ctx context.Context, g *simulation.Game) chart {
	const mostPoints = 60
	span := slices.MinFunc(g.Runs, func(a, b *robots.Run) int { return a.Ticks() - b.Ticks() }).Ticks() * 3 / 2
	for span = max(span, 1); span < g.Tick; {
		span *= 2
	}
	span = min(span, g.Ticks())
	c := chart{
		title: views.T(ctx, "simulation.chart"), xLabel: views.T(ctx, "simulation.chart_ticks"),
		x: newChartAxis(0, float64(span)), y: newChartAxis(0, float64(g.Runs[0].DirtLeft(0))),
	}
	for _, run := range g.Runs {
		series, last := chartSeries{name: strategyName(ctx, run.Strategy())}, min(g.Tick, run.Ticks())
		stride := min(span, run.Ticks())/mostPoints + 1
		for tick := 0; tick < last+stride; tick += stride {
			series.points = append(series.points, chartPoint{x: float64(min(tick, last)), y: float64(run.DirtLeft(min(tick, last)))})
		}
		c.series = append(c.series, series)
	}
	return c
}

// simulationSettings returns the start page, filled in for a plain board.
func simulationSettings(setup simulation.Setup) string {
	board := setup.Board()
	return "/robots?" + url.Values{
		"width": {strconv.Itoa(board.Width())}, "height": {strconv.Itoa(board.Height())},
		"dirt": {strconv.Itoa(board.Count(robots.Dirt))}, "robots": {strconv.Itoa(board.Count(robots.Robot))},
		"seed": {fmt.Sprint(setup.Seed())}, "strategy": {setup.Strategy()},
	}.Encode()
}

// runVerdict says how a run ended.
func runVerdict(ctx context.Context, run *robots.Run) string {
	ticks, bound := run.Ticks(), run.LowerBound()
	switch {
	case run.Optimal():
		return views.T(ctx, "simulation.verdict_optimal", "Count", ticks)
	case run.Complete():
		return views.T(ctx, "simulation.verdict_complete", "Count", ticks, "Bound", bound)
	}
	return views.T(ctx, "simulation.verdict_stopped", "Ticks", ticks, "Cleaned", run.DirtLeft(0)-run.DirtLeft(ticks), "Dirt", run.DirtLeft(0))
}
