package e2e

import (
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
)

// BenchmarkClickToPaint times a click, from the button's release to the end of
// the frame that draws the server's answer. The preview, which comes sooner, does not count.
func BenchmarkClickToPaint(b *testing.B) {
	for _, side := range []int{30, 100, 200} {
		b.Run(fmt.Sprintf("%dx%d", side, side), func(b *testing.B) {
			p := playing(b, blobs(side, side))
			p.until(`!document.getElementById("verdict").textContent.includes("Counting")`)
			load := eval[float64](p.tab, `performance.getEntriesByType("navigation")[0].loadEventEnd`)
			eval[bool](p.tab, `
				addEventListener("pointerup", (event) => (window.lifted = event.timeStamp), true);
				new MutationObserver(() => requestAnimationFrame(() => {
					const afterPaint = new MessageChannel();
					afterPaint.port1.onmessage = () => painted(performance.now() - lifted);
					afterPaint.port2.postMessage(null);
				})).observe(document.getElementById("cells"), { subtree: true, attributeFilter: ["data-mark"] });
				true`)
			var times []float64
			for i := 0; b.Loop(); i++ {
				eval[bool](p.tab, `window.took = new Promise((done) => (window.painted = done)); true`)
				p.do(chromedp.MouseClickXY(p.centre(cell(i*7%15, i*3%20)))) // click would add its own checks to the time
				times = append(times, eval[float64](p.tab, "took"))
			}
			slices.Sort(times)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(times[len(times)/2], "median-ms")
			b.ReportMetric(times[len(times)*95/100], "p95-ms")
			b.ReportMetric(load, "load-ms")
		})
	}
}
