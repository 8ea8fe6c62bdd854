package mark

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/locale"
	"github.com/grilla/grilla/internal/mark/confine"
)

// What one submission may unpack to, and how long its build may take.
const (
	maxUnpacked  = 256 << 20
	maxEntries   = 20_000
	maxZipDepth  = 3
	buildTimeout = 3 * time.Minute
)

// workspace is a submission's private copy, and the way to run commands in it.
type workspace struct {
	sandbox confine.Sandbox // its Dir is the top of the copy
	dir     string          // where commands run
	files   []string        // as they were copied, with slashes, the shallowest first
	lang    locale.Language
	timeout time.Duration
	findings
}

// findings are about a whole submission, and not one of its cases.
type findings struct {
	problem string // what is likely to be behind any failure, such as a syntax error
	remarks string
}

// checkCommand refuses a program that no submission could supply, so that a typing mistake gives no class of zeros.
func (m Marker) checkCommand() error {
	program := m.Brief.command[0]
	if m.Wrap != "" || filepath.Base(program) != program && !filepath.IsAbs(program) {
		return nil
	}
	if _, err := exec.LookPath(program); err == nil {
		return nil
	} else if m.Brief.wanted != "" {
		return domain.Refuse("mark.no_prolog")
	}
	return domain.Refuse("mark.no_program", "Program", program)
}

// prepare copies a submission and builds it.
func (w *workspace) prepare(ctx context.Context, submission Submission, brief Brief, build string) error {
	left := &allowance{bytes: maxUnpacked}
	files, err := w.unpacked(submission.files, left, maxZipDepth)
	if err != nil {
		return err
	}
	if len(files) == 0 {
		return domain.Refuse("mark.empty")
	}
	if i := slices.IndexFunc(files, isOtherArchive); i >= 0 {
		packed := domain.Refuse("mark.other_archive", "File", path.Base(files[i].name))
		if len(files) == 1 && build == "" { // there is nothing to run, and no build that might unpack it
			return packed
		}
		w.problem = w.lang.Explain(packed)
	}
	if brief.wanted != "" && build == "" { // the brief's template is a web project, with thousands of other files
		files = slices.DeleteFunc(files, func(f file) bool { return !strings.EqualFold(path.Ext(f.name), path.Ext(brief.wanted)) })
	}
	if len(files) > maxEntries {
		return tooLarge()
	}
	slices.SortStableFunc(files, func(a, b file) int {
		return cmp.Or(strings.Count(a.name, "/")-strings.Count(b.name, "/"), strings.Compare(a.name, b.name))
	})
	words := slices.Concat(strings.Fields(build), brief.command)
	w.dir = filepath.Join(w.sandbox.Dir, filepath.FromSlash(startingFolder(files, words)))
	if err := w.write(files, left); err != nil || build == "" {
		return err
	}
	return w.build(ctx, build)
}

// unpacked returns files with each archive at their top replaced by what it holds, and with no empty folders.
// A loose file outranks one of its name in an archive, which may be a backup. An archive that cannot be read is only noted.
func (w *workspace) unpacked(files []file, left *allowance, depth int) (all []file, err error) {
	for top, inside := soleFolder(files); top != "" && slices.ContainsFunc(inside, isTopZip); top, inside = soleFolder(files) {
		files = inside
	}
	var archives []file
	taken := map[string]bool{}
	add := func(f file) {
		if f.open != nil && !taken[f.name] {
			all, taken[f.name] = append(all, f), true
		}
	}
	for _, f := range files {
		if isTopZip(f) && depth > 0 {
			archives = append(archives, f)
		} else {
			add(f)
		}
	}
	for _, archive := range archives {
		inside, err := listNestedZip(archive, left)
		if err == nil {
			inside, err = w.unpacked(inside, left, depth-1)
		}
		if left.bytes < 0 || err != nil && len(files) == 1 {
			return nil, err
		} else if err != nil {
			w.problem = w.lang.Explain(err)
		}
		for _, f := range inside {
			add(f)
		}
	}
	return all, nil
}

func isTopZip(f file) bool { return isZip(f.name) && !strings.Contains(f.name, "/") }

func isOtherArchive(f file) bool {
	return slices.Contains([]string{".rar", ".7z", ".tar", ".gz", ".tgz", ".xz"}, strings.ToLower(path.Ext(f.name)))
}

// startingFolder returns the shallowest folder that has a file which the words name. If none has, a file is given
// the name: one that has it in another letter case, or else the only one of its kind, as ana.py is for main.py.
func startingFolder(files []file, words []string) string {
	if slices.Contains(words, "make") {
		words = append(words, "Makefile", "makefile")
	}
	for _, f := range files {
		for _, word := range words {
			if folder, found := strings.CutSuffix("/"+f.name, "/"+path.Clean(word)); found {
				return folder
			}
		}
	}
	for _, word := range words {
		kind := extension.FindString(word)
		other := func(f file) bool { return strings.EqualFold(path.Ext(f.name), kind) }
		i := slices.IndexFunc(files, other)
		if kind == "" || i < 0 || !filepath.IsLocal(word) {
			continue
		}
		for j, f := range files {
			if strings.EqualFold(path.Base(f.name), path.Clean(word)) {
				files[j].name = path.Join(path.Dir(f.name), word)
				return path.Dir(f.name)
			}
		}
		folder := path.Dir(files[i].name)
		if strings.ContainsAny(word, "*?") {
			return folder
		}
		if !slices.ContainsFunc(files[i+1:], other) {
			files[i].name = path.Join(folder, word)
			return folder
		}
	}
	var folder string
	for top, inside := soleFolder(files); top != ""; top, inside = soleFolder(inside) {
		folder = path.Join(folder, top)
	}
	return folder
}

// write makes every file executable, as an archive seldom says which are.
func (w *workspace) write(files []file, left *allowance) error {
	root, err := os.OpenRoot(w.sandbox.Dir)
	if err != nil {
		return err
	}
	defer root.Close()
	for _, f := range files {
		var out *os.File
		if err = root.MkdirAll(path.Dir(f.name), 0o700); err == nil {
			out, err = root.OpenFile(f.name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o700)
		}
		if err != nil {
			return unreadable(f, err)
		}
		if err := cmp.Or(left.copy(out, f), out.Close()); err != nil {
			return err
		}
		w.files = append(w.files, f.name)
	}
	return nil
}

// allowance is how much more a submission may unpack to. It counts what is read, as an archive can lie about its sizes.
type allowance struct{ bytes int64 }

func (a *allowance) copy(to io.Writer, from file) error {
	in, err := from.open()
	if err != nil {
		return unreadable(from, err)
	}
	defer in.Close()
	copied, err := io.Copy(to, io.LimitReader(in, a.bytes+1))
	if a.bytes -= copied; a.bytes < 0 {
		return tooLarge()
	}
	if err != nil {
		return unreadable(from, err)
	}
	return nil
}

func tooLarge() error {
	return domain.Refuse("mark.too_large", "Megabytes", maxUnpacked>>20, "Files", maxEntries)
}

func unreadable(f file, err error) error {
	return domain.Refuse("mark.cannot_copy", "File", f.name, "Error", cmp.Or(errors.Unwrap(err), err))
}

func (w *workspace) build(ctx context.Context, command string) error {
	shell := []string{"/bin/sh", "-c", command}
	if runtime.GOOS == "windows" {
		shell = []string{"cmd", "/C", command}
		if w.sandbox.Wrap != "" {
			shell = []string{"sh", "-c", command} // of the container
		}
	}
	ran := w.run(ctx, call{words: shell, timeout: buildTimeout})
	if trouble := cmp.Or(ran.stopped, ran.crashed); trouble != "" {
		w.remarks = section(w.lang.T("mark.build_output"), lastLines(ran.out+ran.errors, 30))
		return domain.Refuse("mark.build_failed", "Trouble", trouble)
	}
	// A confined linker cannot change a file's mode, so what it made is not yet executable.
	root, err := os.OpenRoot(w.sandbox.Dir)
	if err != nil {
		return err
	}
	defer root.Close()
	return fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			_ = root.Chmod(name, 0o700) // a case that needs it fails, and says why
		}
		return nil
	})
}
