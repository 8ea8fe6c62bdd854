package static

import (
	"crypto/sha512"
	"encoding/base64"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"
)

func TestTheCDNServesTheInstalledHtmx(t *testing.T) {
	if len(Remote()) > 0 && os.Getenv("CI") == "" {
		t.Skip("htmx is not installed: run `make assets`")
	}
	manifest, err := os.ReadFile("../package.json")
	if err != nil {
		t.Fatal(err)
	}
	version := regexp.MustCompile(`"htmx.org": "([^"]+)"`).FindSubmatch(manifest)[1]
	for _, pinned := range pinnedHtmx {
		data, _ := File(pinned.name)
		sum := sha512.Sum384(data)
		if want := "sha384-" + base64.StdEncoding.EncodeToString(sum[:]); pinned.remote.Integrity != want {
			t.Errorf("%s: the integrity hash should be %s", pinned.name, want)
		}
		if !strings.Contains(pinned.remote.URL, "@"+string(version)+"/") {
			t.Errorf("%s is not version %s", pinned.remote.URL, version)
		}
	}
}

// Chromium restyles alike for every :has. One selector that ends in * after a :has, whatever page it is
// for, makes each move restyle all the cells of a nonogram.
func TestNoSelectorRestylesAWholePage(t *testing.T) {
	sheet, _ := File("css/grilla.css")
	if !strings.Contains(string(sheet), ":has(") {
		t.Fatal("the stylesheet was not found")
	}
	for _, selector := range regexp.MustCompile(`.*:has\(.*\) \*(?:\)|,| \{).*`).FindAll(sheet, -1) {
		t.Errorf("name the elements in place of *: %s", selector)
	}
}

func TestURLsDifferByContent(t *testing.T) {
	shape := regexp.MustCompile(`^/static/([0-9a-f]{8})/`)
	logo, icons := shape.FindString(URL("logo.svg")), shape.FindString(URL("icons.svg"))
	if logo == "" || icons == "" || logo == icons {
		t.Errorf("got %q and %q", logo, icons)
	}
}

func TestScriptsShareAFolder(t *testing.T) {
	if moves, notice := path.Dir(URL("js/moves.js")), path.Dir(URL("js/notice.js")); moves != notice {
		t.Errorf("an import from %s does not reach %s", moves, notice)
	}
}
