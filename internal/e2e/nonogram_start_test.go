package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/maker"
)

// paints sends the strokes of a picture from the page, so that they are its visitor's.
func (b *tab) paints(picture nonogram.Grid) {
	b.t.Helper()
	var moves []string
	for y, row := range picture.Strings() {
		for _, run := range regexp.MustCompile("#+").FindAllStringIndex(row, -1) {
			moves = append(moves, fmt.Sprint("paint ", y, run[0], y, run[1]-1))
		}
	}
	withQueue[bool](b, `Promise.all(%q.split(",").map((text) => move(text))).then(() => true)`, strings.Join(moves, ","))
}

func TestTheGalleryShowsWhatItsVisitorSolvedAndBegan(t *testing.T) {
	b := serve(t).browser().open("/nonogram")
	b.follow(".pack")
	b.follow(".small-tile[value='01']")
	b.live()
	b.paints(maker.Gallery()[0].Grid)
	b.follow("#next")
	b.sees("h1", "Picture 02")
	unfinished := player{b, b.live()}
	unfinished.click(cell(0, 0))
	unfinished.holds("#....")

	b.open("/").follow("#start-nonogram")
	if got := b.path(); got != unfinished.room {
		t.Errorf("Play leads to %s, want %s", got, unfinished.room)
	}
	b.open("/nonogram").sees(".pack:has(svg.cover)", "1/")
	b.sees(fmt.Sprintf(".underway[href='%s']", unfinished.room), "Picture 02")
	b.audit("nonogram-start")
	b.follow("#all-packs")
	b.audit("nonogram-packs")
	b.follow("[href$='size=tiny']")
	b.follow("[href$='level=easy&size=tiny']")
	b.sees(".small-tile:has(svg.cover)", "Heart")
	b.until(`[...document.querySelectorAll(".small-tile")].every(({title}) => / [5-8]×[5-8] · Easy$/.test(title))`)
	b.audit("nonogram-gallery")
}

func TestAPastDayIsOpenedFromTheCalendar(t *testing.T) {
	b := serve(t).browser().speaking("es").open("/nonogram/daily?month=2026-04")
	b.follow("[href$='2026-03']")
	b.follow("[value='2026-03-02']")
	room := b.live()
	b.paints(maker.DailyPicture(time.Date(2026, time.March, 2, 0, 0, 0, 0, time.UTC)).Grid)
	b.follow("#outcome a")
	b.sees("#calendar", "1 de 31 días resueltos")
	b.audit("nonogram-calendar")
	if b.follow(".day:has(svg.cover)"); b.path() != room {
		t.Errorf("the solved day leads to %s, want %s", b.path(), room)
	}
}

func TestAPuzzleIsGeneratedByKeyboard(t *testing.T) {
	b := serve(t).browser().speaking("es").open("/nonogram")
	b.fill("[name=width]", "3"+kb.Tab+"3"+kb.Tab+"7"+kb.Tab+kb.ArrowRight+kb.Tab+kb.Tab+kb.Enter)
	b.sees("#notice", "3×3 es demasiado pequeño para un nonograma difícil")
	b.audit("nonogram-start-es")
	b.fill("[name=width]", "12"+kb.Enter)
	b.sees("h1", "Difícil 12×3, semilla 7")
}

func TestTheDailyPuzzleAndAFileOpenWithoutScripts(t *testing.T) {
	b := serve(t).browser().withoutScripts().open("/nonogram")
	b.follow("#today")
	b.sees("h1", "Daily puzzle")

	file := filepath.Join(t.TempDir(), "init.pl")
	b.must(os.WriteFile(file, []byte("init([[1]], [[1]], [[_]]).\ninit([[2]], [[1],[1]], [[_,_]]).\n"), 0o600))
	b.open("/nonogram").chooseFile("[name=file]", file)
	b.follow("#open button")
	b.sees("h1", "1×1")
	b.shoot("nonogram-siblings")
	eval[bool](b, `document.querySelector("#siblings select").focus(), true`)
	b.press(kb.ArrowDown + kb.Tab + kb.Enter)
	b.sees("h1", "2×1")
}
