package cli

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots/planner"
	"github.com/grilla/grilla/internal/agent"
)

// agentName is how --strategy refers to the command after --.
const agentName = "agent"

// agentFlags bring in somebody's own program, and limit what it and the explorer sense.
type agentFlags struct {
	Sense       *int          `placeholder:"R" help:"help.agent_sense"`
	Name        string        `placeholder:"NAME" default:"agent" help:"help.agent_name"`
	TickTimeout time.Duration `placeholder:"10s" default:"10s" help:"help.agent_timeout"`
	Command     []string      `arg:"" optional:"" passthrough:"partial" help:"help.agent_command"`
}

// Validate is kong's hook. It keeps a stray word from being run as a program.
func (f agentFlags) Validate() error {
	switch {
	case len(f.Command) > 0 && f.Command[0] != "--":
		return domain.Refuse("agent.needs_dashes", "Word", f.Command[0])
	case len(f.Command) == 1:
		return domain.Refuse("agent.needs_command")
	case f.TickTimeout <= 0:
		return domain.Refuse("agent.bad_timeout")
	}
	return nil
}

// strategies returns the strategies of those names. No name means the agent if there is one, and else the default.
func (f agentFlags) strategies(t *terminal, names ...string) ([]planner.Strategy, error) {
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == "" })
	switch listed := slices.ContainsFunc(names, f.isAgent); {
	case listed && len(f.Command) == 0:
		return nil, domain.Refuse("agent.needs_command")
	case len(names) == 0 && len(f.Command) == 0:
		names = []string{planner.Strategies()[0].Name()}
	case len(names) == 0:
		names = []string{agentName}
	case !listed && len(f.Command) > 0:
		return nil, domain.Refuse("agent.unused_command")
	}
	var strategies []planner.Strategy
	for _, name := range names {
		strategy, err := f.strategy(t, name)
		if err != nil {
			return nil, err
		}
		strategies = append(strategies, strategy)
	}
	if f.Sense != nil && len(f.Command) == 0 && !slices.ContainsFunc(strategies, isExplorer) {
		t.notice(t.lang.T("agent.knows_everything", "Name", strings.Join(names, ", ")))
	}
	return strategies, nil
}

func (f agentFlags) isAgent(name string) bool {
	return strings.EqualFold(name, agentName) || len(f.Command) > 0 && strings.EqualFold(name, f.Name)
}

func isExplorer(strategy planner.Strategy) bool {
	_, ok := strategy.(planner.Explorer)
	return ok
}

func (f agentFlags) strategy(t *terminal, name string) (planner.Strategy, error) {
	if !f.isAgent(name) {
		strategy, err := planner.Named(name)
		if isExplorer(strategy) && f.Sense != nil {
			strategy = planner.Explorer{Sense: *f.Sense}
		}
		return strategy, err
	}
	label := cmp.Or(printable(strings.TrimSpace(f.Name)), agentName)
	if _, err := planner.Named(label); err == nil {
		return nil, domain.Refuse("agent.name_taken", "Name", label)
	}
	return agent.Agent{Label: label, Command: f.Command[1:], Sense: f.Sense, Timeout: f.TickTimeout, Stderr: t.err}, nil
}

// inTask returns the strategy with the senses that a task sets, whatever --sense says.
func (f agentFlags) inTask(t *terminal, strategy planner.Strategy, sense *int) planner.Strategy {
	if sense == nil {
		return strategy
	}
	switch own := strategy.(type) {
	case agent.Agent:
		own.Sense = sense
		strategy = own
	case planner.Explorer:
		strategy = planner.Explorer{Sense: *sense}
	default:
		return strategy
	}
	if f.Sense == nil || *f.Sense != *sense {
		t.notice(t.lang.T("agent.task_sense", "Radius", *sense))
	}
	return strategy
}
