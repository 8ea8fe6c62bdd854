package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/grilla/grilla/cli"
)

// runs runs a command line that a page shows, in a folder that holds the file of the page's first starter.
func (b *tab) runs(line string) {
	b.t.Helper()
	if _, err := exec.LookPath("python3"); err != nil && os.Getenv("CI") == "" {
		b.t.Skip(err)
	}
	starter := filepath.Join(b.t.TempDir(), "agent.py")
	b.must(os.WriteFile(starter, []byte(eval[string](b, `fetch(document.querySelector("#code [href*=starters]").href).then((r) => r.text())`)), 0o600))
	// Only the browser knows the LAN's host name.
	words := strings.Fields(strings.Replace(line, lanHost, "127.0.0.1", 1))
	words[len(words)-1] = starter
	var said strings.Builder
	if status := cli.Run(b.t.Context(), append(words[:3:3], append([]string{"--tick-timeout", "1m"}, words[3:]...)...), nil, &said, &said); status != 0 {
		b.t.Fatalf("%s: status %d: %s", line, status, &said)
	}
}

func TestANewcomerRacesAStarterInEitherLanguage(t *testing.T) {
	s := serve(t)
	for language, wins := range map[string]string{"en": "Optimized wins", "es": "Gana Optimizada"} {
		b := s.browser().speaking(language).open("/robots")
		b.follow("#agents")
		b.click("[name=starter]")
		b.press(kb.ArrowRight + kb.ArrowRight)
		b.sees("code", "swipl agent.pl")
		if language == "es" {
			b.audit("robots-agents")
		}
		b.follow("#open-room")
		room := b.live()
		b.sees("#command-Python", room)
		b.runs(b.text("#command-Python"))
		b.sees("#name-1", "agent")
		b.until(`document.querySelector("#timeline").dataset.tick > 0`)
		s.play(room, "seek "+eval[string](b, `document.querySelector("#timeline input").max`))
		b.sees("#winner", wins)
	}
}

func TestPicturedAnAgentBesideTheExplorer(t *testing.T) {
	s := serve(t)
	room := s.post("/robots", "seed", "7", "dirt", "20", "robots", "3", "strategy", "explorer")
	b := s.browser().open(room + "?code=1")
	b.live()
	b.runs(strings.Replace(b.text("#command-Python"), " -- ", " --sense 1 -- ", 1))
	b.until(`document.querySelectorAll(".floor-unsensed").length === 2`)
	s.play(room, "seek 14")
	b.showsTick(14)
	b.picture("robots-agent", "")
}

func TestAnUploadedPlanIsShownWhereItBreaks(t *testing.T) {
	s := serve(t)
	b := s.browser().open(s.post("/robots", "board", "R.#*\n...."))
	b.live()
	b.click("#code summary")
	b.click(".plan-upload summary")
	b.fill("textarea[name=plan]", "{oops")
	b.click("#add-plan")
	b.sees("#notice", "not valid JSON")

	b.attach("[type=file]", "mine.json", `{"board": ["R.#*", "...."], "robots": [{"path": [[0, 0], [1, 0], [2, 0]]}]}`)
	b.click("#add-plan")
	b.sees("#fault-1", "Tick 2, robot 1: it steps into the wall at (2,\u00a00).")
	b.showsTick(1)
	b.until(`document.querySelector("#mark-1 path").getBBox().x === 2.25`)
	b.audit("robots-broken")
}

func TestAMapZoomsAndFollowsItsChosenRobot(t *testing.T) {
	s := serve(t)
	clean := strings.Repeat(strings.Repeat(".", 300)+"\n", 40)
	room := s.post("/robots", "board", clean+strings.Repeat(".", 250)+"R"+strings.Repeat(".", 48)+"*\n"+clean)
	b := s.browser().open(room)
	b.live()
	const cell = `document.querySelector(".floor-ground").getScreenCTM().a`
	whole := eval[float64](b, cell)
	b.click("#robots-0 circle")
	b.sees("#why", "Robot 1 is heading")
	b.click("[data-zoom='2']")
	b.click("[data-zoom='2']")
	b.until(`Math.abs(`+cell+` - %v) < 0.1`, 4*whole)
	s.play(room, "seek 45")
	b.showsTick(45)
	b.until(`((box) => document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)?.closest("#robots-0"))(document.querySelector("#robots-0 circle").getBoundingClientRect())`)
	b.until(`document.querySelector("#trail-0-1 path").getAttribute("d") === "M282.5 40.5h13"`)
	b.audit("robots-map")
	b.click("#zoom")
	b.until(`Math.abs(`+cell+` - %v) < 0.1`, whole)
}

func TestOnAPhoneNumbersAreLegibleAndAnswersAreInView(t *testing.T) {
	s := serve(t)
	room := s.post("/robots", "seed", "1", "width", "16", "height", "16", "dirt", "8", "robots", "2", "strategy", "greedy explorer")
	b := s.browser()
	b.resize(360, 640)
	b.open(room).live()
	b.until(`parseFloat(getComputedStyle(document.querySelector("#robots-0 b")).fontSize) >= 10`)
	s.play(room, "strategy greedy")
	b.until(`!document.querySelector("#robots-1")`)
	b.click("#robots-0 b")
	b.sees("#caption-0", "Robot 1 is")
	b.inView("#caption-0")
	b.click("#choices [value='2']")
	b.sees("#why", "Robot 2 is")
	b.inView("#route-0")
	b.seesInWindow("#caption-0", "Robot 2 is")
	b.click("[value='strategy race']")
	b.sees("#name-3", "Explorer")
	b.inView("#route-0")

	b.open("/robots").click(".robots-import summary")
	b.fill("[name=board]", "R.?")
	b.follow("#start")
	b.seesInWindow("#notice, #toast", "Row 1 holds")
	b.open(s.post("/robots/boards")).click(".robots-import summary")
	b.fill("[name=board]", "R.?")
	b.click("[value=import]")
	b.seesInWindow("#notice, #toast", "Row 1 holds")
	b.click("h1")
	b.until("toast.hidden")
}
