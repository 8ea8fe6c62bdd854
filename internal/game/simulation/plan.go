package simulation

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/internal/plaintext"
	"github.com/grilla/grilla/internal/room"
)

const (
	mostPlans       = 4       // that a room shows at once
	longestKeptText = 100_000 // bytes; nobody mends a longer plan by hand
)

// Plans returns the plans among the runs.
func (s Setup) Plans() []*robots.Run {
	return slices.DeleteFunc(slices.Clone(s.Runs), func(run *robots.Run) bool { return !run.IsPlan() })
}

// Sent is how a plan came to the room.
type Sent struct {
	Sender string `json:"sender,omitempty"` // a hash, so that no reader of the log can pass for the sender
	Name   string `json:"name,omitempty"`   // as its sender wrote it; the room adds a number if another's plan has it
	Text   string `json:"text,omitempty"`   // of a plan that needs mending
}

// NewSent describes a plan that was read from a file. The sender is any text that its author sends each time, or "".
func NewSent(plan *robots.Run, file []byte, sender string) Sent {
	sent := Sent{Sender: hashOf(sender), Name: plan.Strategy()}
	if _, broken := plan.Fault(); (broken || plan.Transposed()) && len(file) <= longestKeptText {
		sent.Text = plaintext.Decode(file)
	}
	return sent
}

func hashOf(sender string) string {
	if sender == "" {
		return ""
	}
	sum := sha256.Sum256([]byte(sender))
	return hex.EncodeToString(sum[:12])
}

// sentOf returns how one of the plans came. Without a record, it had no sender and kept its name.
func (s Setup) sentOf(plan *robots.Run) Sent {
	sent := s.Sent[plan.Strategy()]
	sent.Name = cmp.Or(sent.Name, plan.Strategy())
	return sent
}

// TextToMend returns the text of the last plan that needs mending, of those from that sender or from none.
func (s Setup) TextToMend(sender string) (text string) {
	for _, plan := range s.Plans() {
		if sent := s.sentOf(plan); sent.Sender == "" || sent.Sender == hashOf(sender) {
			text = cmp.Or(sent.Text, text)
		}
	}
	return text
}

// NameFor returns the name that a plan has in this room: that of its sender's earlier plan of
// the same name, or else one that no other plan has, such as "agent (2)".
func (g *Game) NameFor(sent Sent) string {
	taken := map[string]Sent{}
	for _, earlier := range g.Earlier {
		taken[earlier.Name] = earlier.Sent
	}
	for _, plan := range g.Plans() {
		taken[plan.Strategy()] = g.sentOf(plan)
	}
	for _, name := range slices.Sorted(maps.Keys(taken)) {
		if other := taken[name]; other.Sender == sent.Sender && other.Name == sent.Name {
			return name
		}
	}
	name := sent.Name
	for number := 2; taken[name] != (Sent{}); number++ {
		name = fmt.Sprintf("%s (%d)", plaintext.Shorten(sent.Name, 32), number)
	}
	return name
}

// AddPlan resolves the move "plan": the plan joins the room's runs. It takes the place of its
// sender's plan of the same name, or of the oldest plan if the race has its fill.
func (g *Game) AddPlan(plan *robots.Run, sent Sent, now time.Time) (room.Outcome, error) {
	if plan.Board() != g.Board() {
		return room.Outcome{}, domain.Refuse("plan.other_board")
	}
	plan = plan.AsPlan(g.NameFor(sent), g.Seed(), g.LowerBound())
	runs := slices.Clone(g.Runs)
	switch namesake := slices.IndexFunc(runs, func(run *robots.Run) bool { return run.IsPlan() && run.Strategy() == plan.Strategy() }); {
	case g.Bare():
		runs[0] = plan
	case namesake >= 0:
		runs[namesake] = plan
	case len(g.Plans()) >= mostPlans:
		oldest := slices.IndexFunc(runs, (*robots.Run).IsPlan)
		runs = append(slices.Delete(runs, oldest, oldest+1), plan)
	default:
		runs = append(runs, plan)
	}
	return g.Change(Setup{Recipe: g.Recipe, Runs: runs, Sent: map[string]Sent{plan.Strategy(): sent}}, now)
}

// RaceOf returns the setup in which plans of one board race, each under its own name: see [robots.Run.AsPlan].
// It stores no statistics, as the rooms that the plans come from have them.
func RaceOf(first *robots.Run, others ...*robots.Run) (Setup, error) {
	if slices.ContainsFunc(others, func(other *robots.Run) bool { return other.Board() != first.Board() }) {
		return Setup{}, domain.Refuse("plan.other_board")
	}
	return Setup{Recipe: robots.Recipe{Layout: first.Board()}, Runs: append([]*robots.Run{first}, others...), Replay: true}, nil
}

// Stopped reports whether a plan ends before its time: it breaks a rule, or its agent failed.
func Stopped(run *robots.Run) bool {
	_, broken := run.Fault()
	_, failed := run.Failure()
	return broken || failed
}

// Broken reports whether one of the plans has [Stopped].
func (s Setup) Broken() bool { return slices.ContainsFunc(s.Runs, Stopped) }
