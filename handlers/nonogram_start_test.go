package handlers

import (
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/maker"
	"github.com/grilla/grilla/domain/nonogram/solver"
	"github.com/grilla/grilla/internal/play"
)

const twoFacts = "init([[1]], [[1]], [[_]]).\ninit([[2]], [[1],[1]], [[_,_]]).\n"

// wantClues fails unless a room plays the picture's puzzle.
func wantClues(c *client, room string, picture nonogram.Grid) {
	c.t.Helper()
	got, want := stateOf[nonogram.Puzzle](c, room), nonogram.FromPicture(picture)
	if !reflect.DeepEqual(got.Rows, want.Rows) || !reflect.DeepEqual(got.Cols, want.Cols) {
		c.t.Errorf("the room has %v and %v, want those of %q", got.Rows, got.Cols, picture.Strings())
	}
}

func paintPicture(c *client, room string, picture nonogram.Grid) {
	c.t.Helper()
	for y, row := range picture {
		for x, cell := range row {
			if cell == nonogram.Painted {
				c.play(room, fmt.Sprint("paint ", y, x))
			}
		}
	}
}

func paintedRow(width int) nonogram.Grid {
	return nonogram.Grid{slices.Repeat([]nonogram.Cell{nonogram.Painted}, width)}
}

func TestAGalleryPictureStaysHiddenUntilItsVisitorSolvesIt(t *testing.T) {
	a := startApp(t)
	player, heart := a.browser(), maker.Gallery()[0]
	hides := func(page answer) {
		t.Helper()
		if page.find("svg.cover").Length() > 0 || strings.Contains(page.body, "Heart") {
			t.Error("the picture or its subject shows")
		}
	}
	room := player.create("/nonogram")
	wantClues(player, room, heart.Grid)
	hides(player.get(room).want(http.StatusOK, "Picture 01"))
	hides(player.get("/nonogram").want(http.StatusOK, fmt.Sprintf("0 of %d solved", len(maker.Gallery()))))
	player.play(room, "cross 0 0")
	page := player.get("/nonogram/gallery").want(http.StatusOK)
	if hides(page); !strings.Contains(page.find("button[value='01']").Text(), "Continue") {
		t.Error("the unfinished picture does not offer to continue")
	}

	paintPicture(player, room, heart.Grid)
	a.restart()
	player.get("/nonogram").want(http.StatusOK, fmt.Sprintf("1 of %d solved", len(maker.Gallery())))
	page = player.get("/nonogram/gallery?pack="+heart.Pack).want(http.StatusOK, "Heart", "Best time")
	if shown := page.find("svg.cover, [data-begun]").Length(); shown != 1 || page.find("button[value='01'] svg.cover").Length() != 1 {
		t.Errorf("%d tiles are solved or unfinished", shown)
	}
	hides(a.browser().get("/nonogram/gallery"))
	wantClues(player, player.create("/nonogram"), maker.Gallery()[1].Grid)
	wantClues(player, player.create("/nonogram", "picture", "01"), heart.Grid)
}

func TestGeneratedAndDailyPuzzlesAreTheLibrarys(t *testing.T) {
	c := startApp(t).curl()
	for recipe, fields := range map[maker.Recipe][]string{
		{Width: 9, Height: 6, Level: solver.Hard, Seed: 3}: {"width", "9", "height", "6", "level", "hard", "seed", "3"},
		{Width: 15, Height: 15, Level: solver.Medium}:      {"seed", "0"},
	} {
		picture, err := maker.Generate(t.Context(), recipe)
		if err != nil {
			t.Fatal(err)
		}
		wantClues(c, c.create("/nonogram", fields...), picture)
	}
	wantClues(c, c.create("/nonogram", "daily", "2020-02-29"), maker.DailyPicture(time.Date(2020, time.February, 29, 0, 0, 0, 0, time.UTC)).Grid)
	c.get(c.create("/nonogram", "daily", "2026-03-09")).want(http.StatusOK, "Daily puzzle, 9 Mar 2026")
	c.get(c.create("/nonogram", "daily", "today")).want(http.StatusOK, "Daily puzzle, ")
}

func TestTheCalendarShowsASolvedDayAndLeadsToItsRoom(t *testing.T) {
	c := startApp(t).browser()
	room, picture := c.create("/nonogram", "daily", "2020-02-03"), maker.DailyPicture(time.Date(2020, time.February, 3, 0, 0, 0, 0, time.UTC))
	c.get(room)
	paintPicture(c, room, picture.Grid)
	page := c.get("/nonogram/daily?month=2020-02").want(http.StatusOK, "February 2020", "1 of 29 days solved", "month=2020-01", "month=2020-03")
	if link := page.find("a.day:has(svg.cover)"); link.AttrOr("href", "") != room || page.find("button.day").Length() != 28 {
		t.Errorf("the solved day is %q, beside %d others", link.Text(), page.find("button.day").Length())
	}
	for query, want := range map[string]string{"daily?month=9999-01": "“9999-01”", "daily?month=May": "“May”", "gallery?size=huge": "tiny, small", "gallery?pack=x": "pack"} {
		c.get("/nonogram/"+query).want(http.StatusUnprocessableEntity, want)
	}
}

func TestSolvingTodaysPuzzleStartsAStreak(t *testing.T) {
	c, today := startApp(t).browser(), time.Now().UTC()
	room := c.create("/nonogram", "daily", today.Format(time.DateOnly))
	c.get(room)
	paintPicture(c, room, maker.DailyPicture(today).Grid)
	if streak := c.get("/nonogram").find("#streak").Text(); !strings.Contains(streak, "1 day in a row") {
		t.Errorf("the streak is %q", streak)
	}
}

func TestAPackWithNothingToShowLeadsToTheOthers(t *testing.T) {
	page := startApp(t).browser().get("/nonogram/gallery?pack="+maker.Gallery()[0].Pack+"&size=tiny&level=hard").want(http.StatusOK, "No pictures")
	if link := page.find("#no-pictures a").AttrOr("href", ""); link != "/nonogram/gallery?level=hard&size=tiny" {
		t.Errorf("the link is %q", link)
	}
}

func TestTheStartPagesNoticeIsInTheFormThatWasRefused(t *testing.T) {
	c := startApp(t).browser()
	for form, fields := range map[string][]string{
		"#generator": {"width", "wide", "level", "easy"},
		"#open":      {"puzzle", "no puzzle", "open", "1"},
	} {
		page := c.post("/nonogram", fields...).want(http.StatusUnprocessableEntity)
		if page.find("[id=notice]").Length() != 1 || page.find(form+" #notice p").Text() == "" {
			t.Errorf("%s does not hold the page's one notice", form)
		}
	}
}

func TestALessonIsPlayedInItsAddress(t *testing.T) {
	c := startApp(t).browser()
	page := c.get("/nonogram/lessons/overlap?board=..%23...&mode=paint&cell=0+3&from=/nonogram/room").want(http.StatusOK)
	if board, next := page.find("[name=board]").AttrOr("value", ""), page.find("#onward").AttrOr("href", ""); board != "..##.." || next != "/nonogram/lessons/overlap?from=%2Fnonogram%2Froom&step=1" {
		t.Errorf("the board is %s, and leads to %s", board, next)
	}
	if back := c.get("/nonogram/lessons/overlap?from=//elsewhere.test").find("#back").AttrOr("href", ""); back != "/nonogram/lessons" {
		t.Errorf("the way back is %s", back)
	}
	for _, wrong := range []string{"juggling", "overlap?step=2", "overlap?board=%23....."} {
		c.get("/nonogram/lessons/"+wrong).want(http.StatusNotFound, "no such lesson")
	}
	c.get("/nonogram/lessons/overlap?move=paint+0+6").want(http.StatusUnprocessableEntity, "paint 0 6")
}

func TestTheStartPageRefusesInPlace(t *testing.T) {
	a := startApp(t)
	for want, fields := range map[string][]string{
		"3×3 is too small for a hard puzzle": {"width", "3", "height", "3", "level", "hard"},
		"251×15":                             {"width", "251"},
		"“wide”":                             {"width", "wide"},
		"“-1”":                               {"seed", "-1"},
		"“expert”":                           {"level", "expert"},
		"“9999-01-01”":                       {"daily", "9999-01-01"},
		"no picture “cat”":                   {"picture", "cat"},
		"Choose a file":                      {"puzzle", " ", "open", "1"},
		"3":                                  {"puzzle", twoFacts, "number", "3"},
	} {
		a.curl().post("/nonogram", fields...).want(http.StatusUnprocessableEntity, want)
		if notice := a.browser().post("/nonogram", fields...).want(http.StatusUnprocessableEntity).find("#notice").Text(); !strings.Contains(notice, want) {
			t.Errorf("%q: the notice is %q", fields, notice)
		}
	}
	const typed = "\ninit([[1]], </textarea>"
	if kept := a.browser().post("/nonogram", "puzzle", typed).find("textarea").Text(); kept != typed {
		t.Errorf("the text came back as %q", kept)
	}
	a.curl().upload("/nonogram", "empty.pl", "").want(http.StatusUnprocessableEntity, "empty.pl")
}

func TestAFilesOtherPuzzlesAreOffered(t *testing.T) {
	a := startApp(t)
	c := a.browser()
	first := c.upload("/nonogram", "init.pl", twoFacts).location()
	wantClues(c, first, paintedRow(1))
	a.restart()
	if offered := c.get(first).find("#siblings option").Length(); offered != 2 {
		t.Errorf("%d puzzles are offered", offered)
	}
	second := c.create(first+"/siblings", "number", "2")
	wantClues(c, second, paintedRow(2))
	wantClues(c, c.create(second+"/siblings", "number", "1"), paintedRow(1))
	c.post(first+"/siblings", "number", "3").want(http.StatusUnprocessableEntity)
	c.post(c.create("/nonogram")+"/siblings", "number", "1").want(http.StatusNotFound)

	late := c.create("/nonogram", "puzzle", strings.Repeat(twoFacts, 60), "number", "120")
	wantClues(c, late, paintedRow(2))
	c.get(late).want(http.StatusOK, "holds 120 puzzles, and the first 100")
}

func TestTheInitFileIsReadAfreshForEachBarePost(t *testing.T) {
	files := make(chan string, 1)
	c := startApp(t, func(_ *Config, config *play.Config) {
		config.InitFile = func() (string, []byte, error) {
			if text := <-files; text != "" {
				return "/home/teacher/init.pl", []byte(text), nil
			}
			return "", nil, domain.Refuse("cli.no_such_file", "File", "init.pl")
		}
	}).curl()
	for width := 1; width <= 2; width++ {
		files <- strings.Repeat("#", width)
		wantClues(c, c.create("/nonogram"), paintedRow(width))
	}
	for _, text := range []string{"", "init([[1]], "} {
		files <- text
		if refusal := c.post("/nonogram").want(http.StatusUnprocessableEntity, "init.pl"); strings.Contains(refusal.body, "teacher") {
			t.Errorf("the refusal shows the server's folders: %s", refusal.body)
		}
	}
	wantClues(c, c.create("/nonogram", "picture", "next"), maker.Gallery()[0].Grid)
}
