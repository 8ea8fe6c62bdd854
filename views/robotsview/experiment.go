package robotsview

import (
	"context"
	"fmt"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/domain/robots/planner"
	"github.com/grilla/grilla/domain/robots/sweep"
	"github.com/grilla/grilla/internal/game/experiment"
	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/views"
)

const (
	previewedRuns = 10 // that an experiment's own page lists
	// logScaleFrom is how many times higher than another a strategy must lie for a plain axis to flatten the other.
	logScaleFrom = 5
)

// experimentQuestions are ready-made experiments, as the fields of their forms.
var experimentQuestions = []struct {
	name   string
	fields url.Values
}{
	{"crowd", url.Values{"dirt": {"24"}, "robots": {"1-10"}, "strategy": {"greedy"}, "seeds": {"30"}}},
	{"best", url.Values{"width": {"16"}, "height": {"16"}, "dirt": {"10-50:10"}, "robots": {"4"}, "strategy": {"greedy", "optimized"}, "seeds": {"10"}}},
	{"chance", url.Values{"dirt": {"20"}, "robots": {"3"}, "strategy": {"greedy", "optimized", "reactive"}, "seeds": {"30"}}},
}

// ExperimentFragments renders the parts of an experiment.
func ExperimentFragments(g *experiment.Game, parts []room.Part, watching bool) (fragments []views.Fragment) {
	for _, part := range parts {
		if part == room.Whole || part == experiment.ProgressPart {
			fragments = append(fragments, views.Fragment{ID: "progress", View: experimentProgress(g, watching)})
		}
		if part == room.Whole || part == experiment.ResultsPart {
			fragments = append(fragments, views.Fragment{ID: "findings", View: experimentFindings(g)})
		}
	}
	return fragments
}

// experimentFields returns the form that would set a sweep up again.
func experimentFields(s sweep.Sweep) url.Values {
	width, height := experiment.Size(s.Recipe)
	fields := url.Values{
		"dirt": {countsText(s.Dirt)}, "robots": {countsText(s.Robots)}, "strategy": s.Strategies,
		"seeds": {strconv.Itoa(s.Seeds)}, "seed": {strconv.FormatUint(s.Seed, 10)},
	}
	if s.Recipe.Layout != (robots.Board{}) {
		fields.Set("board", s.Recipe.Layout.String())
	} else {
		fields["width"], fields["height"] = []string{strconv.Itoa(width)}, []string{strconv.Itoa(height)}
	}
	return fields
}

// countsText writes counts as [sweep.ParseCounts] reads them: as a range if they make one.
func countsText(counts []int) string {
	words, even := make([]string, len(counts)), len(counts) > 2
	for i, count := range counts {
		words[i], even = strconv.Itoa(count), even && count == counts[0]+i*(counts[1]-counts[0])
	}
	if !even {
		return strings.Join(words, ", ")
	}
	text := words[0] + "-" + words[len(words)-1]
	if step := counts[1] - counts[0]; step > 1 {
		text += ":" + strconv.Itoa(step)
	}
	return text
}

// experimentSettings says in a line what a sweep runs.
func experimentSettings(ctx context.Context, s sweep.Sweep) string {
	counts := func(counts []int) string {
		switch text, step, _ := strings.Cut(strings.Replace(countsText(counts), "-", "–", 1), ":"); {
		case step != "":
			return views.T(ctx, "experiment.in_steps", "Range", text, "Step", step)
		case text != "":
			return text
		case s.Recipe.Layout.Count(robots.Dirt)+s.Recipe.Layout.Count(robots.Robot) > 0:
			return views.T(ctx, "experiment.as_on_board")
		}
		return views.T(ctx, "experiment.drawn")
	}
	return views.T(ctx, "experiment.settings", "Count", s.Seeds, "Dirt", counts(s.Dirt), "Robots", counts(s.Robots), "Seed", s.Seed)
}

// settingPath returns the address of the list of a setting's runs.
func settingPath(ctx context.Context, setting sweep.Setting) string {
	query := url.Values{"strategy": {setting.Strategy}}
	if setting.Dirt > 0 {
		query.Set("dirt", strconv.Itoa(setting.Dirt))
	}
	if setting.Robots > 0 {
		query.Set("robots", strconv.Itoa(setting.Robots))
	}
	return views.VisitorOf(ctx).RoomPath + "/runs?" + query.Encode()
}

func ticksChart(ctx context.Context, s sweep.Sweep, summaries []sweep.Summary) chart {
	c := experimentChart(ctx, s, summaries, func(summary sweep.Summary) sweep.Spread { return summary.Ticks })
	bound := chartSeries{name: views.T(ctx, "robots.sweep.bound"), look: guideLook}
	for _, summary := range summaries {
		if summary.Strategy == s.Strategies[0] { // a board has one bound, whatever the strategy
			bound.points = append(bound.points, chartPoint{x: chartPlace(s, summary.Setting), y: summary.LowerBound.Mean})
		}
	}
	if len(c.x.names) > 0 && len(bound.points) > 0 {
		bound.points = []chartPoint{{x: c.x.from, y: bound.points[0].y}, {x: c.x.to, y: bound.points[0].y}}
	}
	c.series = append(c.series, bound)
	return scaled(ctx, c, "experiment.ticks_chart")
}

func stepsChart(ctx context.Context, s sweep.Sweep, summaries []sweep.Summary) chart {
	return scaled(ctx, experimentChart(ctx, s, summaries, func(summary sweep.Summary) sweep.Spread { return summary.Steps }), "experiment.steps_chart")
}

// experimentChart has a series for each strategy, and as yet no title and no y axis.
func experimentChart(ctx context.Context, s sweep.Sweep, summaries []sweep.Summary, figure func(sweep.Summary) sweep.Spread) chart {
	c := chart{marked: true, xLabel: views.T(ctx, "form."+experiment.Varied(s))}
	var names []string
	for _, name := range s.Strategies {
		rank := slices.IndexFunc(planner.Strategies(), func(strategy planner.Strategy) bool { return strategy.Name() == name })
		series := chartSeries{name: strategyName(ctx, name), look: seriesClass(rank)}
		for _, summary := range summaries {
			if summary.Strategy == name {
				series.points = append(series.points, chartPoint{chartPlace(s, summary.Setting), figure(summary).Mean, figure(summary).SD})
			}
		}
		c.series, names = append(c.series, series), append(names, series.name)
	}
	c.x = newNamedAxis(names)
	if counts := map[string][]int{"robots": s.Robots, "dirt": s.Dirt}[experiment.Varied(s)]; counts != nil {
		c.x = newChartAxis(float64(slices.Min(counts)), float64(slices.Max(counts)))
	}
	return c
}

func chartPlace(s sweep.Sweep, setting sweep.Setting) float64 {
	switch experiment.Varied(s) {
	case "robots":
		return float64(setting.Robots)
	case "dirt":
		return float64(setting.Dirt)
	}
	return float64(slices.Index(s.Strategies, setting.Strategy))
}

// scaled gives a chart the y axis that its points need, and a title that says if it is logarithmic.
func scaled(ctx context.Context, c chart, title string) chart {
	var peaks []float64 // of the strategies
	lowest, top := math.Inf(1), 0.0
	for _, series := range c.series {
		peak := 0.0
		for _, p := range series.points {
			lowest, peak, top = min(lowest, p.y), max(peak, p.y), max(top, p.y+p.spread)
		}
		if series.look != guideLook {
			peaks = append(peaks, peak)
		}
	}
	c.title, c.y = views.T(ctx, title), newChartAxis(0, top)
	if slices.Max(peaks) > logScaleFrom*slices.Min(peaks) {
		c.title, c.y = views.T(ctx, "experiment.log_scale", "Cause", domain.Say(title)), newLogAxis(lowest, top)
	}
	return c
}

func oneDecimal(value float64) string { return fmt.Sprintf("%.1f", value) }

// previewed returns the places in the results of the runs that an experiment's own page lists.
func previewed(g *experiment.Game) []int {
	runs := make([]int, min(len(g.Results), previewedRuns))
	for i := range runs {
		runs[i] = i
	}
	return runs
}
