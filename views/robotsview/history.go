package robotsview

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strconv"
	"time"

	"github.com/grilla/grilla/domain/robots/sweep"
)

// History is a visitor's finished runs of the robots, latest first.
type History struct {
	Runs  []PastRun
	Limit int        // of the runs that it can hold
	Query url.Values // the filters and the page
	Now   time.Time
}

// PastRun is a finished run, with the way to replay it.
type PastRun struct {
	sweep.Result
	Walls    int
	At       time.Time
	RoomPath string
	Key      string // names it in its room
}

// A runFilter keeps the runs whose value is the one that the query has for its field.
type runFilter struct {
	field, label string
	value        func(sweep.Result) string
	name         func(ctx context.Context, value string) string // nil if a value is its own name
	rank         func(sweep.Result) int                         // orders the values; nil for the alphabet
}

var runFilters = []runFilter{
	{field: "strategy", label: "form.strategy", value: func(r sweep.Result) string { return r.Strategy }, name: strategyName},
	{field: "size", label: "history.size", value: runSize, rank: func(r sweep.Result) int { return r.Width * r.Height }},
	{field: "robots", label: "form.robots", value: func(r sweep.Result) string { return strconv.Itoa(r.Robots) }, rank: func(r sweep.Result) int { return r.Robots }},
	{field: "dirt", label: "form.dirt", value: func(r sweep.Result) string { return strconv.Itoa(r.Dirt) }, rank: func(r sweep.Result) int { return r.Dirt }},
	{field: "outcome", label: "history.outcome", value: runOutcome, name: outcomeName},
}

func passesFilters(r sweep.Result, query url.Values) bool {
	return !slices.ContainsFunc(runFilters, func(f runFilter) bool {
		return query.Get(f.field) != "" && query.Get(f.field) != f.value(r)
	})
}

// Matching returns the runs that pass the filters.
func (h History) Matching() []PastRun {
	return slices.DeleteFunc(slices.Clone(h.Runs), func(run PastRun) bool { return !passesFilters(run.Result, h.Query) })
}

// choices returns the values that a filter has among the runs, in order.
func (h History) choices(f runFilter) (values []string) {
	ranks := map[string]int{}
	for _, run := range h.Runs {
		value := f.value(run.Result)
		if _, seen := ranks[value]; seen {
			continue
		}
		if ranks[value] = 0; f.rank != nil {
			ranks[value] = f.rank(run.Result)
		}
		values = append(values, value)
	}
	slices.SortFunc(values, func(a, b string) int { return cmp.Or(ranks[a]-ranks[b], cmp.Compare(a, b)) })
	return values
}

func (f runFilter) show(ctx context.Context, value string) string {
	if f.name == nil {
		return value
	}
	return f.name(ctx, value)
}
