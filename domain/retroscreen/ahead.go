package retroscreen

import (
	"context"
	"slices"
)

// Running a long script, or drawing an early screen again, can take seconds. These calls
// split such work from the drawing, which can then go on being read and changed meanwhile.

// Prepared is a script that has been run on a screen, for a drawing to adopt.
type Prepared struct {
	Outcome Outcome
	edit    edit
}

// Prepare runs a script as [Drawing.Play] would on a drawing that shows the screen.
func (s Screen) Prepare(script string) (*Prepared, error) {
	return s.PrepareContext(context.Background(), script)
}

// PrepareContext is [Screen.Prepare], but gives up with the context's error if that ends while the script is being checked.
func (s Screen) PrepareContext(ctx context.Context, script string) (*Prepared, error) {
	outcome, _, err := (&Drawing{blank: s, current: s}).resolve(ctx, script)
	p := &Prepared{Outcome: outcome, edit: s.edit()}
	if err == nil && outcome.Event != "" {
		err = p.edit.apply(outcome.Event)
	}
	return p, err
}

// Adopt is [Drawing.Apply] for the event of a script that was prepared on the drawing's present screen.
func (d *Drawing) Adopt(p *Prepared) Change {
	d.push(p.Outcome.Event, &p.edit)
	return p.edit.Change
}

// Rewind returns the work of [Drawing.After]. Later changes to the drawing do not reach it.
func (d *Drawing) Rewind(n int) func() Screen {
	from, screen := d.keptBy(n)
	steps := slices.Clone(d.steps[from:n]) // a step's text never changes
	return func() Screen {
		e := screen.edit()
		for _, s := range steps {
			e.repeat(s)
		}
		return e.Screen
	}
}
