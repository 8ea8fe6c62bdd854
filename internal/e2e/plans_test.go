package e2e

import (
	"fmt"
	"strings"
	"testing"
)

const intoTheWall = `{"board": ["R.#*", "...."], "robots": [{"path": [[0, 0], [1, 0], [2, 0]]}]}`

func TestABrokenPlanKeepsItsTextAndItsFaultOnAPhone(t *testing.T) {
	s := serve(t)
	b := s.browser()
	b.resize(360, 640)
	b.open("/robots/agents").fill("[name=plan]", intoTheWall)
	b.follow("#open-plan")
	b.live()
	b.seesInWindow("#faults", "it steps into the wall")
	b.until(`document.querySelector("[name=plan]").value === %q`, intoTheWall)

	b.click("#add-plan")
	b.seesInWindow("#faults", "it steps into the wall")
	b.fill("[name=plan]", strings.Replace(intoTheWall, "[2, 0]", "[1, 1], [2, 1], [3, 1], [3, 0], [3, 0]", 1))
	b.click("#add-plan")
	b.until(`!document.querySelector("#faults p") && document.querySelectorAll(".lane").length === 2`)
	b.inView("#name-0")
}

func TestAFailedAgentShowsItsNotesAndWhereItStopped(t *testing.T) {
	s := serve(t)
	room := s.post("/robots", "board", "R..*\n....")
	b := s.browser().open(room + "?robot=1")
	b.live()
	s.post(room+"/moves", "move", "plan", "plan", `{"strategy": "agent", "board": ["R..*", "...."], "robots": [{"path": [[0, 0], [1, 0], [2, 0]], "notes": {"0": "<east> to 3,0"}}],
		"error": "The agent failed at tick 2 (seed 0). It closed its output without answering (exit status 1). If it crashed, its own error is in the terminal."}`)
	b.sees("#fault-1", "failed at tick 2")
	b.showsTick(2)
	b.sees("#progress-1", "Agent failed")
	b.audit("robots-failed")
	b.click("[value=back]")
	b.sees("#why", "Its note: “<east> to 3,0”")
}

func TestPlansThatLeaveTheRaceComeBackAndEveryLaneIsInView(t *testing.T) {
	s := serve(t)
	room := s.post("/robots", "seed", "7", "dirt", "20", "robots", "3")
	b := s.browser()
	b.resize(1280, 800)
	b.open(room).live()
	plan := eval[string](b, `fetch(%q).then((r) => r.text())`, room+"/export/json")
	for student := range 5 {
		s.post(room+"/moves", "move", "plan", "sender", fmt.Sprint(student), "plan", strings.Replace(plan, "greedy", "agent", 1))
	}
	b.sees("#name-4", "agent (5)")
	b.inView(".lane:last-child")
	b.inView("#play")
	b.shoot("robots-five")
	b.click("#earlier button")
	b.sees("#earlier", "agent (2)")
	s.play(room, "strategy race")
	b.sees("#name-7", "Explorer")
	b.inView(".lane:last-child")
	b.audit("robots-eight")

	b.click("#new")
	b.sees("#earlier", "another board, seed 7")
	b.click("#earlier button")
	b.sees("#seed", "Seed 7")
	b.sees("#name-0", "agent")
}

func TestATasksBestPlanIsReplayed(t *testing.T) {
	s := serve(t)
	class := s.post("/classes", "task", s.post("/robots", "board", "R.*"))
	b := s.browser().open("/join/" + stateOf[struct{ Code string }](s, class).Code)
	b.fill("[name=name]", "Ana")
	b.follow("form:has([name=name]) button")
	b.follow("main a[href^='/robots/']")
	task := b.live()
	b.sees("#task-result", "No plan")
	b.click(".plan-upload summary")
	for _, path := range []string{"[0,0],[1,0],[2,0],[2,0]", "[0,0],[1,0]"} {
		b.fill("[name=plan]", `{"board": ["R.*"], "robots": [{"path": [`+path+`]}]}`)
		b.click("#add-plan")
		b.sees("#task-result", "Clean in 3 ticks")
	}
	b.sees("#results", "ends after 1 tick")
	b.audit("robots-task")
	b.follow("#replay-best")
	if b.live() == task {
		t.Error("the replay is in the task's own room")
	}
	b.sees("#results", "Clean in 3 ticks")
}

func TestASampleBoardRunsTheChosenStrategy(t *testing.T) {
	b := serve(t).browser().open("/robots")
	b.click("[name=strategy][value=race]")
	b.follow("[name=sample][value=corridor]")
	b.sees("#name-3", "Explorer")
}

func TestZoomingWhilePausedKeepsTheChosenRobotInView(t *testing.T) {
	s := serve(t)
	for side, zoom := range map[int]string{60: "#zoom", 200: "[data-zoom='2']"} {
		row := strings.Repeat(".", side) + "\n"
		b := s.browser().open(s.post("/robots", "board", strings.Repeat(row, side/2)+"*"+row[2:side]+"R") + "?robot=1")
		b.live()
		b.click(zoom)
		b.until(`((frame, robot) => frame.scrollLeft > 0 && robot.right <= frame.getBoundingClientRect().right + 1 && robot.bottom <= frame.getBoundingClientRect().bottom + 1)(
			document.querySelector(".map-frame, .floor-frame"), document.querySelector("#robots-0 circle, #robots-0 b").getBoundingClientRect())`)
	}
}

func TestTheHistoryShowsItsDatesOnAPhone(t *testing.T) {
	s := serve(t)
	b := s.browser()
	b.resize(360, 640)
	room := s.post("/robots", "board", "R.*")
	b.open(room).live()
	s.play(room, "seek 3")
	b.open("/robots/history").until(`document.querySelector("time").getBoundingClientRect().right < 344`)
	b.until(`document.querySelector("tbody .badge").getBoundingClientRect().right < 344`)
	b.shoot("robots-history-phone")
}
