package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/maker"
)

func TestTheGalleryShowsWhatItsVisitorSolved(t *testing.T) {
	s := serve(t)
	b := s.browser()
	for _, picture := range []maker.Picture{maker.Gallery()[0], maker.Gallery()[6], maker.Gallery()[11]} {
		b.open("/nonogram").follow(fmt.Sprintf(".gallery-tile[value='%s']", picture.ID))
		room := b.live()
		for y, row := range picture.Grid {
			for x, cell := range row {
				if cell == nonogram.Painted {
					s.play(room, fmt.Sprint("paint ", y, x))
				}
			}
		}
	}
	b.open("/nonogram").follow("#play")
	b.sees("h1", "Picture 02")
	unfinished := b.live()

	b.open("/nonogram").sees(".gallery-tile:has(svg.cover)", "Mushroom")
	b.sees(".badge", "3 of 36 solved")
	b.audit("nonogram-start")
	b.follow("a.gallery-tile")
	if got := b.path(); got != unfinished {
		t.Errorf("Continue leads to %s, want %s", got, unfinished)
	}
}

func TestAPuzzleIsGeneratedByKeyboard(t *testing.T) {
	b := serve(t).browser().speaking("es").open("/nonogram")
	b.fill("[name=width]", "3"+kb.Tab+"3"+kb.Tab+"7"+kb.Tab+kb.ArrowRight+kb.Tab+kb.Enter)
	b.sees("#notice", "Ningún nonograma de 3×3 es difícil")
	b.audit("nonogram-start-es")
	b.fill("[name=width]", "12"+kb.Enter)
	b.sees("h1", "Difícil 12×3, semilla 7")
}

func TestTheDailyPuzzleAndAFileOpenWithoutScripts(t *testing.T) {
	b := serve(t).browser().withoutScripts().open("/nonogram")
	b.follow("#daily button")
	b.sees("h1", "Daily puzzle")

	file := filepath.Join(t.TempDir(), "init.pl")
	b.must(os.WriteFile(file, []byte("init([[1]], [[1]], [[_]]).\ninit([[2]], [[1],[1]], [[_,_]]).\n"), 0o600))
	b.open("/nonogram").do(chromedp.SetUploadFiles("[name=file]", []string{file}))
	b.follow("#open button")
	b.sees("h1", "1×1")
	b.shoot("nonogram-siblings")
	eval[bool](b, `document.querySelector("#siblings select").focus(), true`)
	b.press(kb.ArrowDown + kb.Tab + kb.Enter)
	b.sees("h1", "2×1")
}
