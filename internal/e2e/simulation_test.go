package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

type simulationState struct {
	roomState
	Tick, Ticks   int
	Playing, Done bool
	SpeedMS       int `json:"speed_ms"`
	Seed          uint64
	Board         []string
	Robots        []struct{ X, Y, Travelled, Cleaned int }
}

func (b *tab) showsTick(tick int) {
	b.t.Helper()
	b.until(`document.querySelector("#timeline").dataset.tick === "%d"`, tick)
}

// standsWith waits until each robot is drawn on the cell that the server has for it.
func (b *tab) standsWith(state simulationState) {
	b.t.Helper()
	var want []string
	for i, robot := range state.Robots {
		want = append(want, fmt.Sprint(i+1, robot.X, robot.Y))
	}
	b.until(`[...document.querySelectorAll("#robots-0 b")].map((robot) => {
		const floor = robot.parentElement.getBoundingClientRect(), box = robot.getBoundingClientRect();
		return [robot.textContent, ...["x", "y"].map((axis) => +((box[axis] - floor[axis]) / box.width).toFixed(1))].join(" ");
	}).join() === %q`, strings.Join(want, ","))
}

func TestRobotsCleanFromTheHomePageToTheEnd(t *testing.T) {
	s := serve(t)
	b := s.browser().withMotion().open("/")
	b.follow("#start-robots")
	room := b.live()
	b.until(`document.querySelector("#timeline").dataset.tick > 0`)
	b.fill("#speed [name=arg]", "150"+kb.Enter)
	b.sees("#results", "Clean in")
	b.until(`document.querySelector("#confetti i")`)

	state := stateOf[simulationState](s, room)
	b.standsWith(state)
	want, travelled := []string{}, 0
	for i, robot := range state.Robots {
		want, travelled = append(want, fmt.Sprint(i+1, robot.Travelled, robot.Cleaned)), travelled+robot.Travelled
	}
	want = append(want, fmt.Sprint("Total ", travelled, strings.Count(strings.Join(state.Board, ""), "*")))
	got := eval[[]string](b, `[...document.querySelectorAll("#results :is(tbody, tfoot) tr")].map((row) => [...row.cells].map((c) => c.textContent).join(" "))`)
	if !slices.Equal(got, want) || state.SpeedMS != 150 {
		t.Errorf("the results are %q at %d ms, want %q at 150", got, state.SpeedMS, want)
	}
	if eval[bool](b, `document.querySelector(".floor").getBoundingClientRect().right > document.querySelector("#results").getBoundingClientRect().left`) {
		t.Error("the results cover the board")
	}
	b.until(`document.querySelector("#confetti").getAnimations({subtree: true}).length === 0`)
	b.audit("robots-end")
	b.click("#results-panel summary .icon")
	b.until(`!document.querySelector("#results").checkVisibility()`)

	b.click("#again")
	b.until(`document.querySelector("#results-panel").open`)
	if again := stateOf[simulationState](s, room); !slices.Equal(again.Board, state.Board) {
		t.Errorf("the same board again is %q, want %q", again.Board, state.Board)
	}
	b.sees("#results", "Clean in")
	b.click("#new")
	b.until(`document.querySelector("#seed").textContent !== "Seed %d"`, state.Seed)
}

func TestTheRobotsFormExplainsMistakesAndStartsARun(t *testing.T) {
	s := serve(t)
	b := s.browser().speaking("es").open("/robots")
	b.audit("robots-start")
	b.fill("[name=dirt]", "50")
	b.follow("#start")
	b.sees("#notice", "de 1 a 49")
	b.fill("[name=dirt]", "")
	b.click(".robots-import summary")
	b.fill("[name=board]", "R.#*"+kb.Enter+".*#.")
	b.follow("#start")
	b.sees("#notice", "(3, 0)")
	b.until(`document.querySelector("#sent .floor-stranded").getBBox().x === 3`)
	b.audit("robots-refused")
	b.follow("[name=sample][value=apartment]")
	b.live()
	b.click("#play")
	b.sees("#play", "Iniciar")
	s.play(b.path(), "seek 30")
	b.click("#choices [value='2']")
	b.sees("#why", "obot 2")
	b.audit("robots-spanish")
}

func TestTheTimelineAndTheSpeedFollowKeysAndOtherPeople(t *testing.T) {
	s := serve(t)
	room := s.post("/robots", "seed", "3", "dirt", "30", "robots", "4")
	b := s.browser().open(room)
	b.live()
	b.press(kb.ArrowRight + kb.ArrowRight + kb.ArrowRight)
	b.showsTick(3)
	b.press(kb.ArrowLeft)
	b.showsTick(2)
	b.standsWith(stateOf[simulationState](s, room))

	b.click("#timeline input")
	b.until(`document.querySelector("#timeline").dataset.tick > 5`)
	b.press(kb.Home + kb.ArrowRight)
	b.showsTick(1)
	s.play(room, "seek 7")
	b.until(`document.querySelector("#timeline input").value === "7"`)

	b.click("#speed [type=range]")
	b.press(kb.End + kb.ArrowLeft)
	b.until(`document.querySelector("#speed [name=arg]").defaultValue === "1190"`)
	b.fill("#speed [name=arg]", "20"+kb.Enter)
	b.sees("#notice", "from 150 to 1200")
	b.until(`document.querySelector("#speed [name=arg]").value === "1190"`)
	if state := stateOf[simulationState](s, room); state.Tick != 7 || state.SpeedMS != 1190 {
		t.Errorf("at tick %d and %d ms, want 7 and 1190", state.Tick, state.SpeedMS)
	}
}

// Frames carry only what a tick touched, so this holds them to a page that is drawn whole.
func TestAPageThatFollowedLiveEqualsOneLoadedAfresh(t *testing.T) {
	s := serve(t)
	room := s.post("/robots", "seed", "5", "dirt", "40", "robots", "9", "strategy", "race")
	b, fresh := s.browser().open(room), s.browser()
	b.live()
	const drawn = `[...document.querySelectorAll("#lanes *, #results *")].map((e) =>
		e.tagName + ["class", "d", "x", "y"].map((name) => e.getAttribute(name)?.replace(/pace-\d+/, "")) + (e.firstElementChild ? "" : e.textContent)).join()`
	for _, moves := range [][]string{{"step", "step", "step"}, {"seek 40"}, {"back", "seek 9"}, {"new 8", "seek 12"}, {"strategy greedy", "step"}} {
		s.play(room, moves...)
		b.until(drawn+" === %q", eval[string](fresh.open(room), drawn))
	}
}

func TestEachViewerChoosesARobotOfTheirOwn(t *testing.T) {
	s := serve(t)
	room := s.post("/robots", "board", "R..*.*\n......\n..*..R")
	player := s.browser().open(room)
	player.live()
	watcher := s.browser().open(stateOf[simulationState](s, room).WatchURL)
	watcher.live()
	player.click("#robots-0 b")
	watcher.click("#choices [value='2']")
	player.sees("#why", "Robot 1 is heading for dirt. Its next dirt is at (3,\u00a00).")
	watcher.sees("#why", "Robot 2 is heading for dirt. Its next dirt is at (5,\u00a00).")

	s.play(room, "step", "step")
	watcher.sees("#why", "Robot 2 is cleaning")
	player.sees("#why", "At (2,\u00a00) · 2 travelled · 0 collected")
	player.until(`document.querySelector("#route-0 polyline").points.length === 3`)
	watcher.audit("robots-watching")

	watcher.press(kb.ArrowLeft + kb.ArrowLeft)
	watcher.sees("#why", "Choose a robot")
	watcher.until(`!document.querySelector("#route-0 svg")`)
}

func TestARaceRunsOnOneClock(t *testing.T) {
	s := serve(t)
	b := s.browser().open("/robots?seed=4&dirt=24&robots=4")
	b.click("[name=strategy][value=race]")
	b.follow("#start")
	room := b.live()
	b.fill("#speed [name=arg]", "150"+kb.Enter)
	b.sees("#progress-1", "Place 1")
	b.sees("#progress-0", "Place")
	b.click("#play")
	b.sees("#play", "Play")
	b.sees("#progress-2", "dirt left")
	b.sees("#race-chart", "Dirt left")
	b.click("#choices [value='3']")
	b.sees("#why", "Reactive")
	b.audit("robots-race")

	x, y := b.centre("[value='drop strategy reactive']")
	b.click("[value='drop strategy reactive']")
	b.until(`document.querySelectorAll(".lane").length === 3`)
	b.do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(2))) // the rest of a double click, on the button that has moved there
	b.move("pause")
	b.click("[value='drop strategy explorer']")
	b.until(`document.querySelectorAll(".lane").length === 2`)
	b.click("#play")
	b.until(`document.querySelectorAll("#results table").length === 2`)
	if state := stateOf[simulationState](s, room); !state.Done || state.Seed != 4 {
		t.Errorf("the race ended as %+v", state)
	}
	b.audit("robots-race-end")
}

func TestAPhoneShowsPauseAndTheClockBesideAnyLane(t *testing.T) {
	s := serve(t)
	b := s.browser().speaking("es")
	b.resize(360, 640)
	const uncovered = `%q.split(",").map((selector) => document.querySelector(selector)).every((e) => {
		const box = e.getBoundingClientRect();
		return e.contains(document.elementFromPoint(box.x + box.width / 2, box.bottom - 2));
	})`
	b.open(s.post("/robots", "sample", "maze", "strategy", "greedy,reactive")).live()
	b.until(uncovered, "#play,#timeline")
	b.open(s.post("/robots", "seed", "4", "width", "8", "height", "16")).live()
	b.click("#robots-0 b")
	b.until(uncovered, "#play,#timeline,#caption-0")
}

func TestARobotChosenOnTheBoardIsExplainedInView(t *testing.T) {
	s := serve(t)
	b := s.browser().open(s.post("/robots", "board", "R..*") + "?code=1")
	b.live()
	b.click("#robots-0 b")
	b.seesInWindow("#why p", "Robot 1 is heading for dirt")
	b.until(`location.search === "?code=1&robot=1"`)
}

func TestConfettiFallsOnlyForAnEndingThatIsSeen(t *testing.T) {
	s := serve(t)
	room := s.post("/robots", "board", "R*")
	s.play(room, "seek 2")
	b := s.browser().withMotion().open(room)
	b.live()
	const falling = `document.querySelector("#confetti i").checkVisibility()`
	if eval[bool](b, falling) {
		t.Error("confetti falls on opening a finished run")
	}
	s.play(room, "back")
	b.showsTick(1)
	s.play(room, "step")
	b.showsTick(2)
	b.until(falling)
}

func TestRobotsWorkWithoutScripts(t *testing.T) {
	s := serve(t)
	b := s.browser().withoutScripts().open(s.post("/robots", "board", "R..*\n*..R"))
	b.click("#choices [value='2']")
	b.follow("#choose button")
	b.follow("[value=step]")
	b.showsTick(1)
	b.sees("#why", "Robot 2")
	b.fill("#speed [name=arg]", "150")
	b.follow(".transport-speed button")
	b.shoot("robots-unscripted")
	b.follow("#play")
	for deadline := time.Now().Add(patience); b.text("#results") == "" && time.Now().Before(deadline); {
		b.follow("#refresh")
	}
	b.sees("#results", "Clean in 2 ticks")
	b.click("#results-panel summary")
	b.until(`!document.querySelector("#results").checkVisibility()`)
}

func TestPicturedRobots(t *testing.T) {
	s := serve(t)
	room := s.post("/robots", "seed", "4", "dirt", "40", "robots", "5")
	s.play(room, "seek 12")
	b := s.browser().open(room + "?robot=3")
	b.live()
	b.sees("#why", "Queue")
	b.picture("robots", "")
	s.play(room, "strategy race", "seek 18")
	b.click("#choices [value='']")
	b.sees("#why", "Choose a robot")
	b.sees("#timeline", "Tick 18")
	b.picture("robots-race", "")
}

// threadSeconds returns the processor time that the page's main thread has used.
func (b *tab) threadSeconds() float64 {
	b.t.Helper()
	_, err := chromedp.Call(b.ctx, performance.Enable, performance.EnableParams{})
	b.must(err)
	report, err := chromedp.Call(b.ctx, performance.GetMetrics, cdp.Empty{})
	b.must(err)
	return report.Metrics[slices.IndexFunc(report.Metrics, func(m *performance.Metric) bool { return m.Name == "ThreadTime" })].Value
}

// BenchmarkACrowdInChromium plays 200 robots on 64×64 at 150 ms a tick. For each
// tick it times the animation frame after the tick reaches the page, against when
// the tick was due by the server's clock.
func BenchmarkACrowdInChromium(b *testing.B) {
	const speed, most = 150, 100
	for _, strategy := range []string{"greedy", "reactive"} {
		b.Run(strategy, func(b *testing.B) {
			s := serve(b)
			room := s.post("/robots", "sample", "crowd", "strategy", strategy)
			s.play(room, fmt.Sprint("speed ", speed))
			ticks := min(stateOf[simulationState](s, room).Ticks, most)
			page := s.browser().open(room)
			page.live()
			var delays []float64
			var busy float64
			for b.Loop() {
				s.play(room, "pause", "seek 0")
				page.showsTick(0)
				busy -= page.threadSeconds()
				delays = append(delays, withQueue[[]float64](page, `new Promise((done) => {
					const delays = [], start = performance.now(), listening = new AbortController();
					let seen = 0;
					document.addEventListener("grilla:frame", () => {
						const tick = +document.getElementById("timeline").dataset.tick;
						if (tick <= seen) return;
						seen = tick;
						requestAnimationFrame(() => setTimeout(() => {
							if (tick <= %[2]d) delays.push(performance.now() - start - tick * %[1]d);
							if (tick >= %[2]d) listening.abort(), done(delays);
						}));
					}, listening);
					move("play");
				})`, speed, ticks)...)
				busy += page.threadSeconds()
			}
			page.shoot("robots-crowd-" + strategy)
			slices.Sort(delays)
			b.ReportMetric(1000*busy/float64(b.N*ticks), "page-cpu-ms/tick")
			b.ReportMetric(float64(b.N*ticks-len(delays)), "skipped-ticks")
			b.ReportMetric(delays[len(delays)/2], "median-ms-late")
			b.ReportMetric(delays[len(delays)-1], "worst-ms-late")
		})
	}
}

func TestFourLanesTakeTheWidthOfANarrowDesk(t *testing.T) {
	s := serve(t)
	b := s.browser()
	b.resize(900, 700)
	b.open(s.post("/robots", "seed", "4", "strategy", "race")).live()
	b.until(`document.querySelector(".lane").offsetWidth > 200`)
	b.inView("#play")
}
