package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// These tests are about what no page may lose or hide.

func (b *tab) holds(selector, value string) {
	b.t.Helper()
	b.until(`document.querySelector(%q)?.value === %q`, selector, value)
}

// seesInWindow waits for an element that holds the text and lies wholly in the window.
func (b *tab) seesInWindow(selector, text string) {
	b.t.Helper()
	b.until(`[...document.querySelectorAll(%q)].some((e) => {
		const box = e.getBoundingClientRect();
		return box.height && box.top >= 0 && box.bottom <= innerHeight && e.textContent.includes(%q);
	})`, selector, text)
}

// attach chooses a file with these contents.
func (b *tab) attach(selector, name, contents string) {
	b.t.Helper()
	path := filepath.Join(b.t.TempDir(), name)
	b.must(os.WriteFile(path, []byte(contents), 0o600))
	b.chooseFile(selector, path)
}

// goes runs a script that leaves the page, and waits for the next one.
func (b *tab) goes(script string) {
	b.t.Helper()
	eval[bool](b, `window.left = true; setTimeout(() => { %s }); true`, script)
	b.until(`!window.left && document.readyState === "complete"`)
}

func TestADeletedRoomKeepsWhatWasTypedInIt(t *testing.T) {
	s := serve(t)
	creator := s.browser().open("/")
	creator.follow("#start-retroscreen")
	guest := s.browser().open(creator.live())
	guest.live()
	for _, b := range []*tab{creator, guest} {
		b.expectErrors("status of 404")
	}
	guest.fill("#command", "new x 1 1")
	creator.click("[data-opens=delete]")
	creator.audit("delete")
	creator.follow("#delete .danger")
	if got := creator.path(); got != "/" {
		t.Errorf("the creator is at %s", got)
	}
	guest.seesInWindow("#gone", "was deleted")
	guest.press(kb.Enter)
	guest.sees("#notice", "was deleted")
	guest.click("#fork")
	guest.holds("#command", "new x 1 1")
	guest.audit("deleted")
}

func TestTypedTextSurvivesAForkALanguageAndAReload(t *testing.T) {
	s := serve(t)
	b := s.browser().open(s.post("/retroscreen"))
	b.fill("#command", "new x 1")
	for _, leave := range []string{"#fork", "[name=lang]"} {
		b.follow(leave)
		b.holds("#command", "new x 1")
	}
	b.goes("location.reload()")
	b.holds("#command", "new x 1")
	b.open(s.post("/retroscreen")).holds("#command", "")
}

func TestTheChosenRobotSurvivesAForkAndALanguage(t *testing.T) {
	s := serve(t)
	b := s.browser().open(s.post("/robots", "seed", "1", "robots", "3"))
	b.click("[name=robot][value='2']")
	for _, leave := range []string{"[name=lang]", "#fork", "#fork"} {
		b.follow(leave)
		b.holds("[name=robot]:checked", "2")
		b.sees("#why", "obot 2")
	}
}

func TestARefusedFormIsSafeToReloadAndComeBackTo(t *testing.T) {
	s := serve(t)
	b := s.browser().open("/nonogram")
	b.fill("[name=puzzle]", "half a puzzle")
	b.fill("#generator [name=width]", "wide")
	b.follow("#generator > button")
	b.sees("#notice", "wide")
	b.holds("[name=puzzle]", "half a puzzle")
	b.follow("[name=lang]")
	b.holds("#generator [name=width]", "wide")

	for _, b := range []*tab{b, s.browser().withoutScripts()} {
		b.open("/robots").fill("[name=width]", "lots")
		b.follow("#open-editor")
		b.sees("#notice", "lots")
		b.fill("[name=width]", "5")
		b.follow("#open-editor")
		b.until(`document.getElementById("room") && (window.wentBack ??= (history.back(), false)) || document.getElementById("open-editor")`)
	}
}

func TestARefusedUploadComesBackWithItsLineMarked(t *testing.T) {
	s := serve(t)
	b := s.browser()
	b.resize(360, 640)
	script, board := strings.Repeat("\n", 20)+"new x 1 1 2 2\nwrong\n", "\nR..\n\n.?*\n"
	for _, upload := range []struct{ page, opener, box, button, text, line string }{
		{"/nonogram", "", "[name=puzzle]", "[name=open]", "width 2\nheight 1\nrows\n1,?\ncolumns\n1\n0\n", "1,?"},
		{"/retroscreen", "", "[name=script]", "#import", script, "wrong"},
		{s.post("/retroscreen"), "[data-opens=script]", "[name=script]", "#script-form .primary", script, "wrong"},
		{"/robots", "details:has([name=board]) summary", "[name=board]", "#start", board, ".?*"},
		{s.post("/robots/boards"), "", "[name=board]", "form:has([name=board]) button", board, ".?*"},
	} {
		b.open(upload.page)
		if upload.opener != "" {
			b.click(upload.opener)
		}
		eval[bool](b, `document.querySelector(%q).closest("details")?.setAttribute("open", ""), true`, upload.box)
		b.attach("form:has("+upload.box+") [type=file]", "mine.txt", upload.text)
		b.click(upload.button)
		b.holds(upload.box+"[aria-invalid]", upload.text)
		b.seesInWindow(upload.box, "")
		b.seesInWindow(".notice", "")
		if got := eval[string](b, `(({value, selectionStart, selectionEnd}) => value.slice(selectionStart, selectionEnd))(document.activeElement)`); got != upload.line {
			t.Errorf("%s marks %q, want %q", upload.page, got, upload.line)
		}
	}
}

func TestOfAFileAndATextTheLaterCounts(t *testing.T) {
	s := serve(t)
	b := s.browser().open("/nonogram")
	b.fill("[name=puzzle]", "1x1:1/1")
	b.attach("#open [type=file]", "large.non", strings.Repeat("1", 11<<20))
	b.sees(".source", "“large.non” will be used")
	b.click("[name=open]")
	b.seesInWindow(".notice", "10 MB")
	b.holds("[name=puzzle]", "1x1:1/1")

	b.fill("[name=puzzle]", "2x1:1/1/2")
	b.sees(".source", "The text will be used")
	b.follow("[name=open]")
	if got := stateOf[sharedBoard](s, b.live()).Grid; len(got[0]) != 2 {
		t.Errorf("the board is %q", got)
	}
}

func TestARefusalIsInViewWhereverItsNoticeIs(t *testing.T) {
	s := serve(t)
	b := s.browser()
	b.resize(360, 400)
	for _, room := range []string{newSharedBoard(s), s.draft(5, 5), s.post("/robots"), s.post("/robots/boards"), s.post("/retroscreen")} {
		b.open(room).live()
		for _, end := range []string{"0", "document.body.scrollHeight"} {
			withQueue[bool](b, `scrollTo(0, %s), move("nonsense")`, end)
			b.seesInWindow(".notice", "nonsense")
		}
	}
	b.click("[data-opens=share]")
	withQueue[bool](b, `move("nonsense")`)
	b.seesInWindow("#share .notice", "nonsense")
}

func TestADialogKeepsItsKeysAndOpensWithoutScripts(t *testing.T) {
	s := serve(t)
	room := newSharedBoard(s)
	s.play(room, "paint 0 0")
	b := s.browser().open(room)
	b.click("[data-opens=downloads]")
	b.press("z", chromedp.KeyModifiers(kb.ModifierCtrl))
	b.press(kb.Escape)
	b.until(`document.activeElement.matches("#room-menu:not([open]) > summary")`)
	b.click("#c1-1")
	b.settled()
	s.awaitVersion(room, 2)

	plain := s.browser().withoutScripts().open(room)
	plain.click("[data-opens=share]")
	plain.seesInWindow("#share", "Watch only")
	plain.click("[data-closes=share]")
	plain.until(`!document.getElementById("share").checkVisibility()`)
}

func TestTheFocusOutlivesADismissedHint(t *testing.T) {
	s := serve(t)
	room := newSharedBoard(s)
	s.play(room, "hint")
	b := s.browser().open(room)
	eval[bool](b, `document.querySelector("[value=dismiss]").focus(), true`)
	b.press(kb.Enter)
	b.until(`!document.querySelector("[value=dismiss]") && document.activeElement.matches("#room button")`)
}

func TestTitlesFollowTheRoom(t *testing.T) {
	s := serve(t)
	room := s.draft(5, 5)
	b := s.browser().open(room)
	b.live()
	s.post(room+"/moves", "move", "credits", "title", "Heron")
	b.until(`document.title.includes("Heron")`)

	b.follow(".brand")
	b.open(s.post("/robots/boards", "width", "7", "height", "6"))
	b.goes("history.back()")
	b.sees("main", "7×6")
}
