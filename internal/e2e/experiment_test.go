package e2e

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestPicturedAnExperimentFromItsFormToOneOfItsRuns(t *testing.T) {
	s := serve(t)
	b := s.browser().open("/robots")
	b.follow(`[href="/robots/experiments"]`)
	b.audit("experiment-form")
	b.fill("[name=robots]", "1-12"+kb.Enter)
	b.sees("#notice", "robots goes from 1 to 10")
	b.fill("[name=robots]", "1-4")
	b.fill("[name=dirt]", "14")
	b.fill("[name=seeds]", "8"+kb.Enter)
	room := b.live()

	b.sees("#status", "Finished")
	b.sees("#measured", "64 of 64 runs")
	b.until(`document.querySelectorAll("#summary tbody tr").length === 8 && document.querySelectorAll(".series-2 circle").length === 8`)
	b.picture("experiment", "")
	b.audit("experiment")

	b.follow("#summary tbody tr:last-child a")
	b.sees("#count", "8 of 64 runs")
	b.audit("experiment-runs")
	b.follow("#runs tbody tr:last-child button")
	run, results := stateOf[simulationState](s, b.live()), stateOf[struct {
		Results []struct {
			Seed  uint64
			Ticks int
		}
	}](s, room).Results
	if last := results[63]; run.Seed != last.Seed || run.Ticks != last.Ticks || len(run.Robots) != 4 {
		t.Errorf("%+v opens as %+v", last, run)
	}
}

func TestAnExperimentIsFollowedLiveAndStoppedByKeyboard(t *testing.T) {
	s := serve(t)
	b := s.browser().speaking("es").open("/robots/experiments?robots=3&dirt=20&seeds=1000&strategy=greedy&strategy=optimized&strategy=reactive")
	b.follow("#start")
	watcher := s.browser().open(stateOf[roomState](s, b.live()).WatchURL)
	watcher.until(`document.querySelector("progress").value > 12 && !document.querySelector("#switch")`)

	eval[bool](b, `(document.querySelector("#switch").focus(), true)`)
	b.press(kb.Enter)
	b.sees("#status", "Detenido")
	watcher.sees("#status", "Stopped")
	measured := eval[int](b, `document.querySelector("progress").value`)
	watcher.sees("#measured", fmt.Sprint(measured, " of 3000"))
	b.sees("figcaption", "escala logarítmica")
	b.audit("experiment-strategies")

	b.press(kb.Enter)
	watcher.until(`document.querySelector("progress").value > %d`, measured)
}

func TestAReadyMadeQuestionRunsWithoutScripts(t *testing.T) {
	b := serve(t).browser().withoutScripts().open("/robots/experiments")
	b.follow("#ask-best")
	b.sees("h1", "dirt on 16×16")
	b.follow("#switch")
	b.sees("#status", "Stopped")
}

func TestTheHistoryFiltersAndReplays(t *testing.T) {
	s := serve(t)
	b := s.browser().open("/robots/history")
	b.sees(".remark", "No run has finished yet")
	b.audit("history-empty")
	b.open("/robots?strategy=race&seed=12&dirt=12&robots=2").follow("#start")
	ticks := stateOf[simulationState](s, b.live()).Ticks
	withQueue[bool](b, `move("seek %d")`, ticks)

	b.open("/robots/history").sees("#count", "4 runs")
	b.until(`/^\d+\/\d+\/\d\d, /.test(document.querySelector("time").textContent)`)
	b.audit("history")
	b.click("#filters summary")
	eval[bool](b, `(document.querySelector("[name=strategy]").focus(), true)`)
	b.press("O")
	b.follow("#filter")
	b.sees("#count", "1 of 4 runs")
	b.follow("tbody button")
	b.live()
	b.sees("h1", "Optimized")
}
