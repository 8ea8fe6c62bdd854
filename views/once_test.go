package views

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	postingForm = regexp.MustCompile(`(?s)(<form [^\n]*method="post"[^\n]*?>).*?</form>`)
	// Any other form is taken for one that creates a room, so that a new one cannot be forgotten.
	createsNoRoom = regexp.MustCompile(`MovesPath|/preferences|/delete|/image|/moves|/name|/forget|"/me"|/leave|/key|/relink|"/join/|"/network"`)
)

func TestEveryFormThatMayCreateARoomDoesSoOnce(t *testing.T) {
	shared, _ := filepath.Glob("*.templ")
	games, _ := filepath.Glob("*/*.templ")
	forms := 0
	for _, name := range append(shared, games...) {
		source, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, form := range postingForm.FindAllStringSubmatch(string(source), -1) {
			if forms++; !createsNoRoom.MatchString(form[1]) && !strings.Contains(form[0], "Once()") {
				t.Errorf("%s: add @views.Once() to %s", name, form[1])
			}
		}
	}
	if forms == 0 {
		t.Error("no form was found")
	}
}
