package play

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/grilla/grilla/domain/robots/sweep"
	"github.com/grilla/grilla/internal/game/simulation"
	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/internal/sheet"
)

// MaxHistory is how many of a visitor's latest runs the history holds.
const MaxHistory = 5000

// A RunFilter gives the value that runs must have in a field, or "" for any.
type RunFilter func(field string) string

// runFields are what runs can be filtered by.
var runFields = []struct {
	name  string
	value func(sweep.Result) string
	rank  func(sweep.Result) int // orders the values, before the alphabet
}{
	{"strategy", func(r sweep.Result) string { return r.Strategy }, func(sweep.Result) int { return 0 }},
	{"size", RunSize, func(r sweep.Result) int { return r.Width * r.Height }},
	{"robots", func(r sweep.Result) string { return strconv.Itoa(r.Robots) }, func(r sweep.Result) int { return r.Robots }},
	{"dirt", func(r sweep.Result) string { return strconv.Itoa(r.Dirt) }, func(r sweep.Result) int { return r.Dirt }},
	{"outcome", RunOutcome, func(sweep.Result) int { return 0 }},
}

// RunSize returns the size of a run's board, as a filter names it.
func RunSize(r sweep.Result) string { return strconv.Itoa(r.Width) + "×" + strconv.Itoa(r.Height) }

// RunOutcome returns "optimal", "clean" or "unfinished".
func RunOutcome(r sweep.Result) string {
	switch {
	case r.Optimal():
		return "optimal"
	case r.DirtLeft > 0:
		return "unfinished"
	}
	return "clean"
}

func (f RunFilter) passes(r sweep.Result) bool {
	for _, field := range runFields {
		if want := f(field.name); want != "" && want != field.value(r) {
			return false
		}
	}
	return true
}

// History is a visitor's finished runs of the robots.
type History struct {
	Runs    []PastRun // those that pass the filter, latest first
	Total   int
	Full    bool // older runs may be left out
	Choices []FilterChoices
}

// FilterChoices is the values that a field has among all of a history's runs, in order.
type FilterChoices struct {
	Field  string
	Values []string
}

// PastRun is a finished run, with the way to replay it.
type PastRun struct {
	sweep.Result
	Walls int
	At    time.Time
	Room  Ref
	Key   string // names it in its room
}

// History returns the runs that have finished in the rooms that the visitor has opened, each once.
func (s *Service) History(ctx context.Context, v Visitor, filter RunFilter) (History, error) {
	finished, err := s.store.Achievements(ctx, room.Query{Visitor: v.ID, Kinds: []string{SimulationKind}, Watched: true, Limit: MaxHistory})
	if err != nil {
		return History{}, err
	}
	// A key names a run by what it is, so it is the same in a fork, and each time that an experiment's row is watched.
	// It is listed as it first finished.
	full, first := len(finished) == MaxHistory, map[string]int{}
	for i, result := range finished {
		first[result.Key] = i
	}
	var once []room.ListedAchievement
	for _, i := range slices.Sorted(maps.Values(first)) {
		once = append(once, finished[i])
	}
	finished = once
	runs := make([]PastRun, len(finished))
	for i, result := range finished {
		var stored simulation.Statistics
		if err := json.Unmarshal([]byte(result.Data), &stored); err != nil {
			return History{}, err
		}
		if stored.Plan {
			stored.Strategy = simulation.PlanLabel(stored.Strategy)
		}
		runs[i] = PastRun{
			Result: sweep.Result{
				Strategy: stored.Strategy, Width: stored.Width, Height: stored.Height, Dirt: stored.Dirt, Robots: len(stored.Robots), Seed: stored.Seed,
				Ticks: stored.Ticks, Steps: stored.Travelled, LowerBound: stored.LowerBound, DirtLeft: stored.Dirt - stored.Cleaned,
			},
			Walls: stored.Walls, At: result.At, Room: RefTo(result.Kind, result.Link), Key: result.Key,
		}
	}
	history := History{Total: len(runs), Full: full, Choices: filterChoices(runs)}
	history.Runs = slices.DeleteFunc(runs, func(run PastRun) bool { return !filter.passes(run.Result) })
	return history, nil
}

func filterChoices(runs []PastRun) (choices []FilterChoices) {
	for _, field := range runFields {
		ranks := map[string]int{}
		for _, run := range runs {
			ranks[field.value(run.Result)] = field.rank(run.Result)
		}
		byRank := func(a, b string) int { return cmp.Or(ranks[a]-ranks[b], cmp.Compare(a, b)) }
		choices = append(choices, FilterChoices{field.name, slices.SortedFunc(maps.Keys(ranks), byRank)})
	}
	return choices
}

// Table returns the runs as a download, "csv" or "xlsx".
func (h History) Table(format string) (File, error) {
	table := sheet.Table{Name: "runs", Header: append(sweep.Columns(), "walls", "finished")}
	for _, run := range h.Runs {
		table.Rows = append(table.Rows, append(runRow(run.Result), sheet.Int(run.Walls), sheet.Text(run.At.UTC().Format(time.RFC3339))))
	}
	return tableFile("robots-history", format, table)
}
