package sweep

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Setting is what a group of runs has in common. A count that the sweep does not list is 0.
type Setting struct {
	Dirt, Robots int
	Strategy     string
}

// Summary sums up the runs of one setting. A run that stopped at a tick limit
// counts with the ticks it had, so its setting's true mean is higher.
type Summary struct {
	Setting
	Runs, Optimal, Unfinished int
	Ticks, Steps, LowerBound  Spread
}

// Spread is a mean with its sample standard deviation, which is 0 for a single run.
type Spread struct{ Mean, SD float64 }

// Summarize groups the results that the sweep has so far: by dirt, then by
// robots, then in the order of its strategies.
func (s Sweep) Summarize(results []Result) []Summary {
	groups := map[Setting][]Result{}
	for _, r := range results {
		setting := Setting{Strategy: r.Strategy}
		if len(s.Dirt) > 0 {
			setting.Dirt = r.Dirt
		}
		if len(s.Robots) > 0 {
			setting.Robots = r.Robots
		}
		groups[setting] = append(groups[setting], r)
	}
	summaries := make([]Summary, 0, len(groups))
	for setting, runs := range groups {
		summaries = append(summaries, summarize(setting, runs))
	}
	turn := func(summary Summary) int {
		return slices.IndexFunc(s.Strategies, func(name string) bool { return strings.EqualFold(name, summary.Strategy) })
	}
	slices.SortFunc(summaries, func(a, b Summary) int { return cmp.Or(a.Dirt-b.Dirt, a.Robots-b.Robots, turn(a)-turn(b)) })
	return summaries
}

func summarize(setting Setting, runs []Result) Summary {
	summary := Summary{
		Setting: setting, Runs: len(runs),
		Ticks:      spread(runs, func(r Result) int { return r.Ticks }),
		Steps:      spread(runs, func(r Result) int { return r.Steps }),
		LowerBound: spread(runs, func(r Result) int { return r.LowerBound }),
	}
	for _, r := range runs {
		if r.Optimal() {
			summary.Optimal++
		}
		if r.DirtLeft > 0 {
			summary.Unfinished++
		}
	}
	return summary
}

func spread(runs []Result, figure func(Result) int) Spread {
	sum, squares := 0, 0.0
	for _, r := range runs {
		sum += figure(r)
	}
	mean := float64(sum) / float64(len(runs))
	for _, r := range runs {
		off := float64(figure(r)) - mean
		squares += off * off
	}
	return Spread{mean, math.Sqrt(squares / float64(max(len(runs)-1, 1)))}
}

// Columns returns the header of a CSV file whose rows are [Result.Record].
func Columns() []string {
	return []string{"strategy", "width", "height", "dirt", "robots", "seed", "ticks", "steps", "lower_bound", "dirt_left"}
}

// Record returns the result as a row under [Columns].
func (r Result) Record() []string {
	n := strconv.Itoa
	return []string{
		r.Strategy, n(r.Width), n(r.Height), n(r.Dirt), n(r.Robots), strconv.FormatUint(r.Seed, 10),
		n(r.Ticks), n(r.Steps), n(r.LowerBound), n(r.DirtLeft),
	}
}
