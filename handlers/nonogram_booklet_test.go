package handlers

import (
	"encoding/json"
	"image/png"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/grilla/grilla/domain/nonogram/maker"

	"github.com/grilla/grilla/internal/play"
)

const (
	booklet    = "/nonogram/booklet?"
	noSolution = "init([[2]], [[1],[]], [[_,_]])."
)

// leaves returns, for each page of a booklet, its sheets' titles and its number.
func leaves(a answer) []string {
	return a.find(".leaf").Map(func(_ int, leaf *goquery.Selection) string {
		titles := leaf.Find("figcaption").Map(func(_ int, caption *goquery.Selection) string { return caption.Text() })
		return strings.Join(append(titles, leaf.Find("p").Text()), "; ")
	})
}

func wantLeaves(t *testing.T, a answer, want ...string) {
	t.Helper()
	if got := leaves(a); !slices.Equal(got, want) {
		t.Errorf("the pages are %q, want %q", got, want)
	}
}

func TestABookletNumbersItsPagesAndKeepsTitlesForTheKey(t *testing.T) {
	c := startApp(t).browser()
	draft := c.create("/nonogram/drafts", "width", "2", "height", "1")
	c.play(draft, "paint 0 0")
	c.post(draft+"/moves", "move", "credits", "title", "<Heron>", "secret", "on")
	query := booklet + "picture=01&room=" + path.Base(draft) + "&picture=01"
	wantLeaves(t, c.get(query+"&answers=on").want(http.StatusOK), "1. Nonogram 5×5; 2. Nonogram 5×5; 1 / 3", "3. Nonogram 2×1; 2 / 3", "1. Heart; 2. Heart; 3. <Heron>; 3 / 3")
	if plain := c.get(query + "&per_page=4").want(http.StatusOK); strings.Contains(plain.body, "Heart") || strings.Contains(plain.body, "Heron") {
		t.Error("a booklet with no key gives a title away")
	}
	for _, pack := range maker.Packs() {
		if got := c.get(booklet + "per_page=1&pack=" + pack.ID).want(http.StatusOK).find(".leaf").Length(); got != len(pack.Pictures) {
			t.Errorf("%s has %d pages, want %d", pack.ID, got, len(pack.Pictures))
		}
	}
	file := c.create("/nonogram", "puzzle", "init([[1]], [[1]], [[_]]).\ninit([[2]], [[1],[1]], [[_,_]]).\n")
	wantLeaves(t, c.get(booklet+"file="+file).want(http.StatusOK), "1. Nonogram 1×1; 2. Nonogram 2×1; 1 / 1")
}

func TestABookletsKeyFollowsTheRulesOfTheSolutionsDownload(t *testing.T) {
	a := startApp(t)
	c, other := a.browser(), a.browser()
	type state struct {
		Helps    int
		WatchURL string `json:"watch_url"`
	}
	room := c.create("/nonogram", "puzzle", "##.")
	watch := stateOf[state](c, room).WatchURL
	c.get(booklet + "room=" + room).want(http.StatusOK)
	refused := other.get(booklet + "answers=on&room=" + room + "&room=" + watch).want(http.StatusForbidden)
	wantLeaves(t, refused, "1. Nonogram 3×1; 2. Nonogram 3×1; 1 / 1")
	if helps := stateOf[state](c, room).Helps; helps != 0 {
		t.Errorf("with no key shown, there are %d helps", helps)
	}
	c.get(booklet + "answers=on&room=" + room).want(http.StatusOK)
	if helps := stateOf[state](c, room).Helps; helps != 1 {
		t.Errorf("with the key shown, there are %d helps", helps)
	}

	draft := c.create("/nonogram/drafts")
	c.play(draft, "paint 0 0")
	c.create(draft + "/publish")
	published := stateOf[play.DraftState](c, draft).PublishedURL
	c.get(booklet + "answers=on&room=" + published).want(http.StatusOK)
	other.get(booklet + "answers=on&room=" + published).want(http.StatusForbidden)

	class := c.create("/classes", "picture", "01", "help", "off")
	wantLeaves(t, c.get(booklet+"answers=on&class="+class).want(http.StatusOK), "1. Picture 01; 1 / 2", "1. Heart; 2 / 2")
	other.get(booklet + "answers=on&class=" + stateOf[state](c, class).WatchURL).want(http.StatusForbidden)
}

func TestABookletNamesWhatIsWrongWithItsAddress(t *testing.T) {
	c := startApp(t).browser()
	for query, reason := range map[string]string{
		"chosen=1":                         "at least one",
		"picture=01&per_page=3":            "1, 2, 4",
		"picture=01&answers=maybe":         "on, off",
		"picture=nope":                     "nope",
		"pack=nope":                        "pack",
		"room=nope":                        "no nonogram at “nope”",
		"room=" + c.create("/retroscreen"): "no nonogram at",
		strings.Repeat("picture=01&", 101): "up to 100",
		"answers=on&picture=01&room=" + c.create("/nonogram", "puzzle", noSolution): "Puzzle 2 of the booklet",
	} {
		if notice := c.get(booklet + query).want(http.StatusUnprocessableEntity).find("#notice").Text(); !strings.Contains(notice, reason) {
			t.Errorf("%.40s is refused with %q", query, notice)
		}
	}
}

func TestARefusedDownloadIsExplainedInItsRoom(t *testing.T) {
	c := startApp(t).browser()
	room := c.create("/nonogram", "puzzle", noSolution)
	page := c.get(room + "/export/pbm").want(http.StatusUnprocessableEntity)
	if page.find("#room #notice p").Length() != 1 || page.find("[name=back]").AttrOr("value", "") != room {
		t.Errorf("the answer is %s", page.find("main").Text())
	}
	c.get(stateOf[stateHead](c, room).WatchURL+"/export/pbm").want(http.StatusForbidden, `id="room"`)
}

func TestTheInstalledAppHasItsIconsAndOpensOnThePuzzleInProgress(t *testing.T) {
	c := startApp(t).browser()
	var m manifest
	if err := json.Unmarshal([]byte(c.get(c.get("/").find("[rel=manifest]").AttrOr("href", "")).body), &m); err != nil || len(m.Icons) != 2 {
		t.Fatalf("the manifest is %+v, with %v", m, err)
	}
	for _, icon := range m.Icons {
		image, err := png.DecodeConfig(strings.NewReader(c.get(icon.Src).body))
		if err != nil || icon.Sizes != strconv.Itoa(image.Width)+"x"+strconv.Itoa(image.Height) {
			t.Errorf("%+v is %+v, with %v", icon, image, err)
		}
	}
	if got := c.get(m.StartURL).location(); got != "/nonogram" {
		t.Errorf("a newcomer is led to %s", got)
	}
	room := c.create("/nonogram", "picture", "02")
	c.get(room)
	if c.play(room, "cross 0 0"); c.get(m.StartURL).location() != room {
		t.Errorf("a player is led to %s, want %s", c.get(m.StartURL).location(), room)
	}
}
