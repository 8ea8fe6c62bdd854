// Package mark marks a class's answers to a brief, on the marker's own machine.
//
// One runner serves the three briefs. It gives each submission a private copy, builds it, and runs
// the brief's cases there, confined. Only the command line uses this package: the server never runs a visitor's code.
package mark

import (
	"cmp"
	"context"
	"os"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/locale"
	"github.com/grilla/grilla/internal/mark/confine"
)

// Brief is a piece of coursework, with the cases that one seed gave. [Put], [Robots] and [RetroScreen] make one.
type Brief struct {
	name    string
	command []string      // what is run in a copy
	timeout time.Duration // for one case, unless the marker sets another
	cases   []outcome     // each as not yet passed
	byGroup bool          // the mark is the mean of the groups, and not of the cases

	// wanted is the file that a student is asked for, if the command does not name it. Only its kind of file is copied.
	wanted string
	// run fills in the outcomes. A refusal says why it could run none.
	run func(ctx context.Context, in *workspace, outcomes []outcome) error
}

// outcome is what came of one case.
type outcome struct {
	group   string
	name    domain.Message
	restsOn string // the group that must pass for this case to count
	size    int    // feedback shows the smallest first

	passed  bool
	score   float64 // from 0 to 1
	problem string  // a cause that is no wrong answer
	detail  string  // what was asked, expected and got
	plan    []byte  // a robots' run that is saved with the feedback
}

// Result is one student's marks.
type Result struct {
	Student string
	Mark    float64 // from 0 to 100, to one decimal
	Passed  int
	Cases   int    // those that count
	Problem string // the first cause of a failure that was no wrong answer

	outcomes []outcome // those that count
	remarks  string    // about the whole submission, such as what its build printed
}

// Marker marks submissions.
type Marker struct {
	Brief   Brief
	Seed    uint64 // the brief's, for the feedback
	Lang    locale.Language
	Build   string        // a shell command that runs once in each copy
	Timeout time.Duration // for one case; 0 is the brief's own
	Jobs    int           // 0 is one for each processor

	Wrap       string // as in [confine.Sandbox]
	Unconfined bool
	Allow      []string // folders that submissions may read
	Hide       []string // paths that they may not, even within those
}

// Mark marks each submission, and calls done with one result at a time. The results are in the order of the submissions.
func (m Marker) Mark(ctx context.Context, submissions []Submission, done func(Result) error) ([]Result, error) {
	if err := m.checkCommand(); err != nil {
		return nil, err
	}
	copies, err := os.MkdirTemp("", "grilla-mark-")
	if err != nil {
		return nil, err
	}
	defer confine.RemoveAll(copies) //nolint:errcheck // the marks are worth more than a temporary folder
	sandbox := confine.Sandbox{Wrap: m.Wrap, Unconfined: m.Unconfined}
	sandbox.Readable = confine.Readable(m.Brief.command[0], m.Allow, append(slices.Clone(m.Hide), copies))

	var reporting sync.Mutex
	results := make([]Result, len(submissions))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(cmp.Or(m.Jobs, runtime.GOMAXPROCS(0)))
	for i, submission := range submissions {
		group.Go(func() (err error) {
			if results[i], err = m.markOne(ctx, submission, copies, sandbox); err != nil {
				return err
			}
			reporting.Lock()
			defer reporting.Unlock()
			return done(results[i])
		})
	}
	return results, group.Wait()
}

func (m Marker) markOne(ctx context.Context, submission Submission, copies string, sandbox confine.Sandbox) (_ Result, err error) {
	if ctx.Err() != nil {
		return Result{}, ctx.Err()
	}
	if sandbox.Dir, err = os.MkdirTemp(copies, ""); err != nil {
		return Result{}, err
	}
	defer confine.RemoveAll(sandbox.Dir) //nolint:errcheck // as in Mark
	in := &workspace{sandbox: sandbox, lang: m.Lang, timeout: cmp.Or(m.Timeout, m.Brief.timeout)}
	outcomes := slices.Clone(m.Brief.cases)
	err = in.prepare(ctx, submission, m.Brief, m.Build)
	if err == nil {
		err = m.Brief.run(ctx, in, outcomes)
	}
	result := m.Brief.add(outcomes)
	result.Student, result.remarks = submission.Student, in.remarks
	if result.Passed < result.Cases {
		result.Problem = cmp.Or(in.problem, result.Problem)
	}
	if reason, refused := domain.Reason(err); refused {
		result.Problem, err = m.Lang.Tell(reason), nil
	}
	return result, cmp.Or(ctx.Err(), err)
}

// add works out a mark from the cases that count.
func (b Brief) add(outcomes []outcome) (r Result) {
	for _, o := range outcomes {
		if o.restsOn != "" && slices.ContainsFunc(outcomes, func(base outcome) bool { return base.group == o.restsOn && !base.passed }) {
			continue
		}
		r.outcomes = append(r.outcomes, o)
		r.Cases++
		if o.passed {
			r.Passed++
		} else {
			r.Problem = cmp.Or(r.Problem, o.problem)
		}
	}
	mark := mean(r.outcomes)
	if b.byGroup {
		mark = 0
		for _, group := range b.groups() {
			mark += mean(r.in(group)) / float64(len(b.groups()))
		}
	}
	r.Mark = rounded(mark)
	return r
}

// groups returns the names of the groups, in the order of their first cases.
func (b Brief) groups() (names []string) {
	for _, c := range b.cases {
		if c.group != "" && !slices.Contains(names, c.group) {
			names = append(names, c.group)
		}
	}
	return names
}

func (r Result) in(group string) []outcome {
	return slices.DeleteFunc(slices.Clone(r.outcomes), func(o outcome) bool { return o.group != group })
}

// mean is from 0 to 100.
func mean(outcomes []outcome) (sum float64) {
	for _, o := range outcomes {
		sum += o.score
	}
	return 100 * sum / float64(len(outcomes))
}

func (o *outcome) pass() { o.passed, o.score = true, 1 }
