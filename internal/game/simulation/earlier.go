package simulation

import (
	"encoding/json"
	"slices"
	"strconv"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
)

// A room lists so many plans that have left its race, and so many bytes of them. Past that, the oldest goes.
const (
	mostEarlier      = 100
	mostEarlierBytes = 16 << 20
)

// EarlierPlan is a plan that has left the race, and can be brought back. The list follows from the log, which does not store it again.
type EarlierPlan struct {
	Number   int // it keeps this while others come and go
	Name     string
	Sent     Sent
	Board    robots.Board
	Recipe   robots.Recipe
	Seed     uint64
	Ticks    int
	Complete bool
	Stored   json.RawMessage // a tenth the size of the run, or less
}

// Run plays the plan again. It may take a second.
func (e EarlierPlan) Run() (*robots.Run, error) {
	run := new(robots.Run)
	return run, json.Unmarshal(e.Stored, run)
}

// Label is [Label] for the plan.
func (e EarlierPlan) Label() string { return PlanLabel(e.Name) }

// earlierPlans is a room's list of them, the oldest first.
type earlierPlans struct {
	Earlier []EarlierPlan
	Listed  int // how many there have ever been
}

// earlierAfter returns the list once the room's runs have gone from one setup to the next.
func (l earlierPlans) earlierAfter(from, to Setup) (earlierPlans, error) {
	racing := func(name string, board robots.Board) bool {
		return board == to.Board() && slices.ContainsFunc(to.Plans(), func(plan *robots.Run) bool { return plan.Strategy() == name })
	}
	l.Earlier = slices.DeleteFunc(slices.Clone(l.Earlier), func(e EarlierPlan) bool { return racing(e.Name, e.Board) })
	for _, plan := range from.Plans() {
		if racing(plan.Strategy(), plan.Board()) {
			continue
		}
		stored, err := plan.MarshalJSON()
		if err != nil {
			return l, err
		}
		l.Listed++
		l.Earlier = append(l.Earlier, EarlierPlan{
			Number: l.Listed, Name: plan.Strategy(), Sent: from.sentOf(plan), Board: plan.Board(), Recipe: from.Recipe,
			Seed: plan.Seed(), Ticks: plan.Ticks(), Complete: plan.Complete(), Stored: stored,
		})
	}
	size := 0
	for i, earlier := range slices.Backward(l.Earlier) {
		if size += len(earlier.Stored) + len(earlier.Sent.Text); size > mostEarlierBytes || len(l.Earlier)-i > mostEarlier {
			l.Earlier = slices.Delete(l.Earlier, 0, i+1)
			break
		}
	}
	return l, nil
}

// EarlierPlan returns the one of that number.
func (g *Game) EarlierPlan(number string) (EarlierPlan, error) {
	for _, earlier := range g.Earlier {
		if strconv.Itoa(earlier.Number) == number {
			return earlier, nil
		}
	}
	return EarlierPlan{}, domain.Refuse("simulation.cannot_restore", "Text", number)
}
