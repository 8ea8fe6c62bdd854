package handlers

import (
	"net/http"
	"strings"
	"testing"

	"github.com/grilla/grilla/handlers/middleware"
)

func TestARefusedFileComesBackAsTextWithItsLine(t *testing.T) {
	browser := startApp(t).browser()
	for _, upload := range []struct{ path, box, text, line string }{
		{"/nonogram", "puzzle", "width 2\nheight 1\nrows\n1,?\ncolumns\n1\n0\n", "4"},
		{"/retroscreen", "script", "\nnew x 1 1 1 1\nwrong </textarea>\n", "3"},
		{"/robots", "board", "\r\nR..\r\n\r\n.?*\r\n", "4"},
		{"/robots/experiments", "board", "type octile\nheight 2\nwidth 2\nmap\n..\n.\n", "6"},
	} {
		page := browser.upload(upload.path, "mine.txt", upload.text, upload.box, "typed earlier").want(http.StatusUnprocessableEntity)
		if got := page.find("[name=" + upload.box + "]").Text(); got != strings.ReplaceAll(upload.text, "\r", "") {
			t.Errorf("%s shows %q", upload.path, got)
		}
		if got := page.find("#notice p").AttrOr("data-line", ""); got != upload.line {
			t.Errorf("%s names line %q, want %s", upload.path, got, upload.line)
		}
	}
	page := browser.upload("/nonogram", "photo.png", "\x89PNG\x00\x00", "puzzle", "typed earlier")
	if got := page.find("[name=puzzle]").Text(); got != "typed earlier" {
		t.Errorf("a file that is no text left %q", got)
	}
}

func TestAnUploadOverTheLimitIsRefusedOnItsForm(t *testing.T) {
	a := startApp(t)
	browser, large := a.browser(), strings.Repeat("1", middleware.MaxBodyBytes)
	editor := browser.create("/robots/boards")
	for page, action := range map[string]string{"/nonogram": "/nonogram", "/retroscreen": "/retroscreen", editor: editor + "/moves"} {
		answer := browser.with("Referer", a.url+page).upload(action, "large.txt", large).want(http.StatusRequestEntityTooLarge)
		if !strings.Contains(answer.find("#notice").Text(), "10 MB") || answer.find("[type=file]").Length() == 0 {
			t.Errorf("%s: %.600s", page, answer.body)
		}
	}
	browser.with("Referer", a.url+"/nowhere").upload("/nonogram", "large.txt", large).want(http.StatusRequestEntityTooLarge, "10 MB")
}

func TestTheAddressOfARefusedFormLeadsToItsPage(t *testing.T) {
	a := startApp(t)
	editor := a.browser().create("/robots/boards")
	for address, want := range map[string]string{
		editor + "/run": editor, editor + "/moves": editor, "/robots/boards": "/robots", "/nonogram/drafts": "/nonogram", "/preferences": "/",
	} {
		if got := a.browser().get(address).location(); got != want {
			t.Errorf("%s leads to %s, want %s", address, got, want)
		}
	}
	a.curl().get(editor + "/run").want(http.StatusMethodNotAllowed)
}
