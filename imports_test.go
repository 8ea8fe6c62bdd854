package main

import (
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/grilla/grilla/"

// mayImport lists, for each part of the program, the other parts that it may use. Imports point down.
var mayImport = map[string][]string{
	"cli":                 {"handlers/", "internal/agent", "internal/mark/", "internal/play", "internal/store", "internal/room", "internal/plunit", "internal/lan", "internal/locale", "static", "domain/"},
	"handlers":            {"views/", "internal/class", "internal/play", "internal/pool", "internal/game/", "internal/room", "internal/plunit", "internal/lan", "internal/locale", "static", "domain/"},
	"handlers/middleware": {"internal/pool", "static", "domain"},
	"views":               {"internal/play", "internal/class", "internal/game/", "internal/room", "internal/lan", "internal/locale", "static", "domain/"},
	"internal/play":       {"internal/class", "internal/visitor", "internal/game/", "internal/room", "internal/pool", "internal/locale", "domain/"},
	"internal/class":      {"internal/game", "internal/room", "domain"},
	"internal/visitor":    {},
	"internal/game":       {"internal/room", "domain/"},
	"internal/agent":      {"domain/"},
	"internal/mark":       {"internal/agent", "internal/plunit", "internal/locale", "domain/"},
	"internal/lan":        {"domain"},
	"internal/store":      {"internal/class", "internal/visitor", "internal/room", "domain"},
	"internal/room":       {"internal/pool", "domain"},
	"internal/locale":     {"domain"},
	"internal/plunit":     {"internal/locale", "domain/"},
	"internal/pool":       {},
	"static":              {},
	"domain/nonogram":     {"domain"},
	"domain/robots":       {"domain"},
	"domain/retroscreen":  {"domain"},
}

// mayNotImport lists what each floor leaves to those above it. The domain is given the outside world, and never reaches for it.
var mayNotImport = map[string][]string{
	"internal/play":  web,
	"internal/class": web,
	"internal/game":  web,
	"internal/room":  web,
	"views":          {"net/http", "github.com/labstack/echo/v4"},
	"domain":         {"os", "os/exec", "net", "net/http", "database/sql", "crypto/rand", "math/rand", "log", "log/slog"},
}

var web = []string{"net/http", "github.com/labstack/echo/v4", "github.com/a-h/templ"}

func within(pkg, part string) bool {
	return strings.HasPrefix(pkg+"/", strings.TrimSuffix(part, "/")+"/")
}

func allowed(pkg, imported string) bool {
	if imported == "internal/plaintext" || imported == "internal/sheet" { // they import nothing of ours
		return true
	}
	part := pkg
	for ; mayImport[part] == nil; part = path.Dir(part) { // the narrowest that is listed
		if part == "." {
			return false
		}
	}
	return within(imported, part) || slices.ContainsFunc(mayImport[part], func(other string) bool {
		return imported == other || strings.HasSuffix(other, "/") && within(imported, other)
	})
}

func barred(pkg, imported string) bool {
	for part, others := range mayNotImport {
		if within(pkg, part) && slices.Contains(others, imported) {
			return true
		}
	}
	return false
}

func TestImportsPointDown(t *testing.T) {
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./cli/...", "./handlers/...", "./views/...", "./static/...", "./internal/...", "./domain/...").Output()
	if err != nil || len(listing) == 0 {
		t.Fatalf("go list: %v", err)
	}
	for line := range strings.Lines(string(listing)) {
		words := strings.Fields(line)
		pkg := strings.TrimPrefix(words[0], module)
		for _, word := range words[1:] {
			imported, ours := strings.CutPrefix(word, module)
			if ours && !allowed(pkg, imported) || barred(pkg, word) {
				t.Errorf("%s imports %s", pkg, imported)
			}
		}
	}
}

// Handlers and views need the solver's and the planner's types, so imports alone cannot keep their work out.
func TestHandlersAndViewsDoNotSolve(t *testing.T) {
	work := regexp.MustCompile(`(solver|planner|maker)\.(Finished\(|\w+\((ctx|context\.))`)
	for _, pattern := range []string{"handlers/*.go", "views/*.go", "views/*/*.go"} {
		names, _ := filepath.Glob(pattern)
		for _, name := range slices.DeleteFunc(names, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
			source, err := os.ReadFile(name)
			if found := work.Find(source); found != nil || err != nil {
				t.Errorf("%s has %s: %v", name, found, err)
			}
		}
	}
}
