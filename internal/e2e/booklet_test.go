package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestABookletOfChosenPicturesPrintsOnA4AndLetter(t *testing.T) {
	b := serve(t).browser().open("/nonogram/gallery")
	b.follow("#booklet")
	for _, id := range []string{"01", "02", "03", "16", "30"} {
		b.click("[name=picture][value='" + id + "']")
	}
	b.follow("#make-booklet")
	b.sees("main", "5 puzzles · 4 pages")
	b.audit("booklet")
	for perPage, want := range map[string]int{"1": 6, "4": 3} {
		b.follow("[href*='per_page=" + perPage + "']:not([id])")
		for _, paper := range []chromedp.PaperSize{chromedp.PaperA4, chromedp.PaperLetter} {
			pdf := run(b, chromedp.PrintToPDF(chromedp.PDFPaper(paper), chromedp.PDFPreferCSSPageSize()))
			if folder := os.Getenv("GRILLA_SHOTS"); folder != "" {
				b.must(os.WriteFile(filepath.Join(folder, "booklet-"+perPage+".pdf"), pdf, 0o644))
			}
			if pages := len(pdfPage.FindAll(pdf, -1)); pages != want {
				t.Errorf("%s to a page on %v: got %d pages, want %d", perPage, paper, pages, want)
			}
		}
	}
}
