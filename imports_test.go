package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/grilla/grilla/"

// mayImport lists, for each part of the program, the other parts that it may use. Imports point down.
var mayImport = map[string][]string{
	"cli":                {"handlers", "internal/store", "internal/room", "internal/locale", "static", "domain/"},
	"handlers":           {"views/", "internal/game/", "internal/room", "internal/pool", "internal/locale", "static", "domain/"},
	"views":              {"internal/game/", "internal/room", "internal/locale", "static", "domain/"},
	"internal/game":      {"internal/room", "domain/"},
	"internal/store":     {"internal/room", "domain"},
	"internal/room":      {"domain"},
	"internal/locale":    {"domain"},
	"internal/pool":      {},
	"static":             {},
	"domain/nonogram":    {"domain"},
	"domain/robots":      {"domain"},
	"domain/retroscreen": {"domain"},
}

// outsideWorld is what the domain must be given, and never reach for.
var outsideWorld = []string{"os", "os/exec", "net", "net/http", "database/sql", "crypto/rand", "math/rand", "log", "log/slog"}

func within(pkg, part string) bool {
	return strings.HasPrefix(pkg+"/", strings.TrimSuffix(part, "/")+"/")
}

func allowed(pkg, imported string) bool {
	if imported == "internal/plaintext" { // it imports nothing of ours
		return true
	}
	for part, others := range mayImport {
		if !within(pkg, part) {
			continue
		}
		return within(imported, part) || slices.ContainsFunc(others, func(other string) bool {
			return imported == other || strings.HasSuffix(other, "/") && within(imported, other)
		})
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
		for _, path := range words[1:] {
			imported, ours := strings.CutPrefix(path, module)
			if ours && !allowed(pkg, imported) || within(pkg, "domain") && slices.Contains(outsideWorld, path) {
				t.Errorf("%s imports %s", pkg, imported)
			}
		}
	}
}
