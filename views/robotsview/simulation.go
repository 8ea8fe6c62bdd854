package robotsview

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"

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
			add("about", simulationAbout(g, watching))
			add("choices", robotChoices(g, nobody))
			if g.Task.FixedBoard && !g.TaskReplay() {
				add("task-result", taskResult(g))
			}
		}
		if whole || part.Name == simulation.TickPart {
			add("timeline", simulationTimeline(g, watching))
		}
		if whole || part.Name == simulation.TickPart && g.Race() {
			add("race-chart", raceChart(g))
		}
		if whole || part.Name == simulation.ControlsPart {
			add("buttons", simulationButtons(g, watching))
			add("speed", simulationSpeed(g, watching))
		}
		if whole || part.Name == simulation.EndPart {
			add("results", simulationResults(g))
			add("confetti", simulationConfetti(g))
			add("faults", simulationFaults(g))
			add("winner", raceWinner(g))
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
		return []views.Fragment{{ID: laneID(lane, "progress"), View: laneProgress(g, lane)}}
	case simulation.OverPart:
		return []views.Fragment{
			{ID: laneID(lane, "facts"), View: laneFacts(g, lane)},
			{ID: laneID(lane, "mark"), View: laneFaultMark(g, lane)},
		}
	case simulation.PatchPart:
		return []views.Fragment{{ID: patchID(lane, part.Y), View: lanePatch(g, lane, part.Y), SVG: true}}
	case simulation.TrailPart:
		return []views.Fragment{{ID: stretchID(lane, part.Y), View: laneStretch(g, lane, part.Y), SVG: true}}
	}
	return nil
}

func laneID(lane int, name string) string { return name + "-" + strconv.Itoa(lane) }

func stretchID(lane, stretch int) string { return laneID(lane, "trail") + "-" + strconv.Itoa(stretch) }

func patchID(lane, patch int) string { return laneID(lane, "patch") + "-" + strconv.Itoa(patch) }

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

// strategyName tells a run's label. It marks a plan that has what a strategy is called in the reader's language.
func strategyName(ctx context.Context, label string) string {
	if slices.ContainsFunc(strategyChoices(), func(name string) bool {
		return !strings.EqualFold(label, name) && strings.EqualFold(label, choiceLabel(ctx, name))
	}) {
		return label + simulation.PlanMark
	}
	return views.Tell(ctx, simulation.Name(label))
}

func runName(ctx context.Context, run *robots.Run) string {
	return strategyName(ctx, simulation.Label(run))
}

// choiceLabel names one of the strategyChoices.
func choiceLabel(ctx context.Context, name string) string {
	return views.T(ctx, "simulation.strategy_"+name)
}

// strategyChoices returns each strategy's name, and then the race of them all.
func strategyChoices() (names []string) {
	for _, strategy := range planner.Strategies() {
		names = append(names, strategy.Name())
	}
	return append(names, simulation.Everyone)
}

// dirtChart plots each run's dirt left so far. Its axis starts a little past the lower bound, and doubles as needed:
// a random walk can take a hundred times longer, and would flatten the others from the start.
func dirtChart(ctx context.Context, g *simulation.Game) chart {
	const mostPoints = 60
	span := max(g.LowerBound()*3/2, 1)
	for span < g.Tick {
		span *= 2
	}
	c := chart{
		title: views.T(ctx, "simulation.chart"), xLabel: views.T(ctx, "simulation.chart_ticks"),
		x: newChartAxis(0, float64(span)), y: newChartAxis(0, float64(g.Runs[0].DirtLeft(0))),
	}
	for _, run := range g.Runs {
		series, last := chartSeries{name: runName(ctx, run)}, min(g.Tick, run.Ticks())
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
		"seed": {fmt.Sprint(setup.Seed())}, "strategy": {cmp.Or(setup.Strategy(), strategyChoices()[0])},
	}.Encode()
}

// runKnowledge says what a run's robots knew of the board.
func runKnowledge(ctx context.Context, run *robots.Run) string {
	switch radius, limited := run.Sense(); {
	case limited:
		return views.T(ctx, "simulation.senses", "Count", radius)
	case run.IsPlan():
		return views.T(ctx, "simulation.own_plan")
	case run.Strategy() == planner.Reactive{}.Name():
		return views.T(ctx, "simulation.knows_nothing")
	}
	return views.T(ctx, "simulation.knows_all")
}
