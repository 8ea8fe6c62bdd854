package e2e

import (
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/grilla/grilla/domain/nonogram/maker"
)

func TestTheDayIsTheBrowsersOwnAndItsWinCanBeShared(t *testing.T) {
	b := serve(t).browser()
	zone := "Pacific/Kiritimati" // at any hour, one of the two has another date than UTC
	if time.Now().UTC().Hour() < 11 {
		zone = "Etc/GMT+12"
	}
	_, err := chromedp.Call(b.ctx, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: zone})
	b.must(err)
	b.open("/nonogram").until(`document.getElementById("today").value === new Date().toLocaleDateString("sv") && document.readyState === "complete"`)
	date, err := time.Parse(time.DateOnly, eval[string](b, "today.value"))
	b.must(err)
	b.follow("#today")
	room, picture := b.live(), maker.DailyPicture(date)
	b.paints(picture.Grid)
	b.sees("#outcome #streak", "1 day in a row")
	eval[bool](b, `addEventListener("copy", (event) => window.copied = event.clipboardData.getData("text/plain")), true`)
	b.click("[data-copy=shared-result]")
	b.until("window.copied")
	copied := eval[string](b, "copied")
	if !strings.Contains(copied, date.Format("2 Jan 2006")) || !strings.Contains(copied, "with no help\n1 day in a row") ||
		strings.Contains(copied, b.text("#outcome h2")) || strings.Contains(copied, room) {
		t.Errorf("the result to share is %q", copied)
	}
	b.audit("daily-won")
}
