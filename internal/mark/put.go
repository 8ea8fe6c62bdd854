package mark

import (
	"cmp"
	"context"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/plaintext"
	"github.com/grilla/grilla/internal/plunit"
)

const (
	putFile    = "proylcc.pl"
	driverFile = "grilla_driver.pl"
	// maxPutFiles is how many of a submission's files are tried for put/8.
	maxPutFiles = 5
)

var (
	swipl = []string{"swipl", "-q", "-f", "none", "--no-packs", "--stack-limit=256m", "-g", "grilla_driver:main", "-t", "halt", driverFile}

	putClause  = regexp.MustCompile(`(?m)^\s*put\s*\(`)
	driverLine = regexp.MustCompile(`(?m)^grilla: (\w+) (.*)\n`)
)

// Put returns the nonogram's brief. Its cases are those of the suite, and each of the suite's rules is a group.
func Put(seed uint64) (Brief, error) {
	cases, err := plunit.Cases(seed)
	brief := Brief{name: "put", command: swipl[:1], wanted: putFile, timeout: 5 * time.Second}
	for _, c := range cases {
		o := outcome{group: c.Rule, name: c.Name}
		if c.Rule == plunit.Seeded { // the others come first, as each is the smallest that shows its rule
			o.size = len(c.Goal(""))
		}
		brief.cases = append(brief.cases, o)
	}
	brief.run = func(ctx context.Context, in *workspace, outcomes []outcome) error {
		return markPut(ctx, in, cases, outcomes)
	}
	return brief, err
}

// markPut marks the best of a submission's files, as one may be a backup or the brief's template.
// A file of another name counts only if no proylcc.pl gives a put/8.
func markPut(ctx context.Context, in *workspace, cases []plunit.Case, outcomes []outcome) error {
	var (
		first error
		best  string
	)
	files, unmarked := in.putFiles(), slices.Clone(outcomes)
	before, kept := in.findings, in.findings // kept are those of the best file, or else of the first
	for _, name := range files {
		if mean(outcomes) == 100 || isPutFile(best) && !isPutFile(name) {
			break
		}
		tried := slices.Clone(unmarked)
		in.findings = before
		switch err := askPut(ctx, in, name, cases, tried); {
		case err != nil && first == nil && best == "":
			first, kept = err, in.findings
		case err == nil && (best == "" || mean(tried) > mean(outcomes)):
			best, kept = name, in.findings
			copy(outcomes, tried)
		}
	}
	in.findings = kept
	if best != "" && len(files) > 1 {
		in.remarks = in.lang.T("mark.marked_file", "File", best) + "\n" + in.remarks
	}
	if best != "" || first == nil && in.problem != "" {
		return nil
	}
	return cmp.Or(first, domain.Refuse("mark.no_put_file"))
}

func isPutFile(name string) bool { return strings.EqualFold(path.Base(name), putFile) }

// putFiles returns the files that may define put/8, those named as the brief asks first.
func (w *workspace) putFiles() []string {
	var named, others []string
	for _, name := range w.files {
		if isPutFile(name) {
			named = append(named, name)
		} else if source, err := os.ReadFile(filepath.Join(w.sandbox.Dir, name)); err == nil && putClause.MatchString(plaintext.Decode(source)) {
			others = append(others, name)
		}
	}
	files := slices.Concat(named, others)
	return files[:min(len(files), maxPutFiles)]
}

// askPut puts all the goals to one Prolog. When a goal ends that Prolog, or takes too long, another goes on from the next.
func askPut(ctx context.Context, in *workspace, name string, cases []plunit.Case, outcomes []outcome) error {
	in.dir = filepath.Join(in.sandbox.Dir, filepath.FromSlash(path.Dir(name)))
	for next := 0; next < len(cases) && ctx.Err() == nil; next++ {
		if err := in.writeDriver(path.Dir(name)); err != nil {
			return err
		}
		ran := in.run(ctx, putCall(path.Base(name), cases[next:], in.timeout))
		trouble := cmp.Or(ran.stopped, ran.crashed, in.lang.T("mark.halted"))
		answers, err := in.readAnswers(ran.out, name, trouble)
		if err != nil {
			return err
		}
		for _, answer := range answers[:min(len(answers), len(cases)-next)] {
			in.judgePut(&outcomes[next], cases[next], answer[1], answer[2])
			next++
		}
		if next < len(cases) {
			in.judgePut(&outcomes[next], cases[next], "stopped", trouble)
		}
	}
	return nil
}

// writeDriver replaces whatever has the driver's name, and follows no link that the submission has put in its way.
func (w *workspace) writeDriver(folder string) error {
	root, err := os.OpenRoot(w.sandbox.Dir)
	if err != nil {
		return err
	}
	defer root.Close()
	name := path.Join(folder, driverFile)
	if err := cmp.Or(root.RemoveAll(name), root.WriteFile(name, []byte(plunit.Driver()), 0o600)); err != nil {
		return unreadable(file{name: name}, err)
	}
	return nil
}

func putCall(name string, cases []plunit.Case, timeout time.Duration) call {
	goals := make([]string, len(cases))
	for i, c := range cases {
		goals[i] = c.Goal("_, _, _")
	}
	lines := 0
	return call{
		words: swipl, timeout: timeout,
		input: plunit.Atom(name) + ".\n[" + strings.Join(goals, ",\n") + "].\n",
		watch: func(output string) verdict {
			if now := min(strings.Count(output, "\ngrilla: "), len(cases)+1); now > lines {
				lines = now
				return progressed
			}
			return carryOn
		},
	}
}

// readAnswers returns the driver's lines that follow the loading of a file, each as its whole, its kind and its detail.
func (w *workspace) readAnswers(output, name, trouble string) ([][]string, error) {
	var errors []string
	lines := driverLine.FindAllStringSubmatch(output, -1)
	loaded := slices.IndexFunc(lines, func(line []string) bool { return line[1] != "error" })
	for _, line := range lines {
		if line[1] == "error" && len(errors) < 10 {
			errors = append(errors, line[2])
		}
	}
	if len(errors) > 0 {
		w.problem, w.remarks = plaintext.Shorten(errors[0], 200), section(w.lang.T("mark.load_errors"), strings.Join(errors, "\n"))
	}
	switch {
	case loaded < 0:
		return nil, domain.Refuse("mark.not_loaded", "File", path.Base(name), "Trouble", trouble)
	case lines[loaded][1] == "ready":
		return lines[loaded+1:], nil
	case lines[loaded][2] != "":
		return nil, domain.Refuse("mark.other_put", "Others", lines[loaded][2])
	case len(errors) > 0:
		return nil, domain.Refuse("mark.broken_put", "Error", errors[0])
	}
	return nil, domain.Refuse("mark.no_put")
}

func (w *workspace) judgePut(o *outcome, c plunit.Case, kind, got string) {
	switch kind {
	case "answer":
		if got == c.Answer() {
			o.pass()
			return
		}
	case "failed":
		got = w.lang.T("plunit.failed")
	case "bound":
		got = w.lang.T("plunit.bound") + " " + got
	case "endless":
		got = w.lang.T("plunit.endless")
		o.problem = got
	case "raised":
		o.problem = w.lang.T("mark.raised", "Error", plaintext.Shorten(got, 160))
	default:
		o.problem = got
	}
	o.detail = labelled(w.lang.T("plunit.goal"), c.Goal("G, R, C")) + labelled(w.lang.T("plunit.expected"), c.Answer()) + labelled(w.lang.T("plunit.got"), got)
}
