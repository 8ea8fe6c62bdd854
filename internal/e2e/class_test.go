package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver"
)

// student joins a class from a phone, by its code.
func (s *server) student(code, name string) *tab {
	b := s.browser()
	b.resize(360, 640)
	b.open("/join")
	b.fill("#code", strings.ToLower(code))
	b.follow("#next")
	b.fill("#name", name)
	b.follow("#join")
	return b
}

func TestALessonOutlivesItsServer(t *testing.T) {
	s := serve(t)
	teacher := s.browser().open(s.post("/nonogram", "puzzle", `init([[3]], [[1],[1],[1]], [["#",_,_]]).`))
	teacher.click(`[data-opens=share]`)
	teacher.follow("#assign")
	teacher.fill("#class-title", "3º B")
	teacher.click("label:has(#help-off)")
	teacher.click("summary")
	teacher.click("[name=picture]")
	teacher.fill("#links", s.url(s.post("/robots", "board", "R.*.*")))
	teacher.sees("#chosen", "3 tasks")
	teacher.audit("class-new")
	teacher.follow("#create")
	class, code := teacher.path(), teacher.text("#code")
	projector := s.browser().open(stateOf[roomState](s, class).WatchURL)

	ana, ben := s.student(code, "Ana"), s.student(code, "ANA")
	ben.expectErrors("422")
	ben.sees("#notice", "already called ANA")
	ben.audit("class-name")
	ben.fill("#name", "Íñigo"+kb.Enter)
	ben.sees("#student", "Íñigo")
	projector.sees("#names", "Íñigo")
	projector.audit("class-projector")
	ana.follow("#task-1 a")
	ana.live()
	if eval[bool](ana, `[...document.querySelectorAll("#hint, #check, #fork")].some((e) => e.checkVisibility())`) {
		t.Error("a task without help offers it")
	}
	ana.click("#c0-1")
	teacher.sees(".wall li", "50% of the lines")

	for _, b := range []*tab{teacher, projector, ana, ben} {
		b.expectErrors("ERR_", "stream", "fetch", "network")
	}
	s.stop()
	teacher.sees("#stale", "may be behind")
	ana.click("#c0-2")
	s.start()
	teacher.sees("#tally", "1 done")
	teacher.audit("class-wall")
	ana.follow("#next")
	ana.sees("h1", "2/3")
	ana.follow("#own-tasks")
	ana.sees("#task-1", "Solved")
	ana.sees("#task-2", "Board to clean")
	ana.sees("#task-2 code", "--room "+s.url(ana.path()))
	ana.audit("class-student")

	teacher.follow("#admit")
	ben.sees("#closed", "closed this class")
	ben.follow("#task-1 a")
	ben.sees("#notice", "closed this class")
	teacher.follow("#admit")
	ben.live()
	ben.click("#c0-1")
	ben.until(`!document.body.innerText.includes("closed this class")`)
	ben.follow("#own-tasks")
	teacher.follow(".wall [data-done] a")
	teacher.sees("h1", "Ana")
	teacher.follow("#to-wall")
	teacher.sees("#tally", "1 done")
	teacher.open(class + "?students").audit("class-students")
	teacher.click("#students tbody tr:last-child th a")
	teacher.click("dialog[open] summary")
	ben.expectErrors("404")
	teacher.follow("dialog[open] .danger")
	ben.sees("#gone", "no longer in this class")
	projector.until(`document.querySelectorAll("#names li").length === 1`)
}

func TestPlansAreRacedFromTheWall(t *testing.T) {
	s := serve(t)
	class := s.post("/classes", "title", "Robots", "task", s.post("/robots", "board", "R.*.*"), "help", "off")
	send := func(name, path string) {
		own := s.post("/join/"+stateOf[struct{ Code string }](s, class).Code, "name", name)
		task := stateOf[struct{ Tasks []struct{ URL string } }](s, own).Tasks[0].URL
		s.post(task+"/moves", "move", "plan", "plan", `{"board": ["R.*.*"], "robots": [{"path": `+path+`}]}`)
	}
	send("Ana", "[[0,0],[1,0],[2,0],[2,0]]")
	send("Ben", "[[0,0],[0,0],[1,0],[2,0],[2,0],[3,0],[4,0],[4,0]]")
	teacher := s.browser().speaking("es").open(class)
	teacher.click("#ranking tr:nth-child(2) input")
	send("Cai", "[[0,0],[1,0],[2,0],[2,0],[3,0],[4,0],[4,0]]")
	teacher.sees("#ranking tr:nth-child(2)", "1. Cai")
	teacher.click("#ranking tr:nth-child(2) input") // and Ben is still ticked
	teacher.audit("class-ranking")
	teacher.follow("#race")
	teacher.sees("#lanes", "Ben")
	teacher.sees("#lanes", "Cai")
}

func TestTheListOfStudentsIsLiveAndLeavesADialogAlone(t *testing.T) {
	s := serve(t)
	class := s.post("/classes", "picture", "01")
	join := "/join/" + stateOf[struct{ Code string }](s, class).Code
	teacher := s.browser().open(class + "?students")
	teacher.audit("class-empty")
	s.post(join, "name", "Ben")
	teacher.click("#students tbody th a")
	teacher.fill("dialog[open] [name=arg]", "Benito")
	s.post(join, "name", "Ana")
	eval[bool](teacher, `performance.clearResourceTimings(), true`)
	teacher.until(`performance.getEntriesByType("resource").filter((r) => r.name.includes("/live")).length > 1`)
	teacher.holds("dialog[open] [name=arg]", "Benito")
	teacher.press(kb.Escape)
	teacher.sees("#students tbody tr:first-child", "Ana")
}

func TestARefusedNameStaysInItsDialog(t *testing.T) {
	s := serve(t)
	class := s.post("/classes", "picture", "01")
	join := "/join/" + stateOf[struct{ Code string }](s, class).Code
	s.post(join, "name", "Ana")
	s.post(join, "name", "Ben")
	for name, teacher := range map[string]*tab{"Benito": s.browser(), "Benjamín": s.browser().withoutScripts()} {
		const dialog = "dialog:is([open], :target) "
		teacher.expectErrors("422")
		teacher.open(class + "?students")
		teacher.click("#students tbody tr:last-child th a")
		teacher.fill(dialog+"[name=arg]", "ANA")
		teacher.follow(dialog + ".primary")
		teacher.sees(dialog+".notice", "already called ANA")
		teacher.holds(dialog+"[name=arg]", "ANA")
		teacher.fill(dialog+"[name=arg]", name)
		teacher.follow(dialog + ".primary")
		teacher.sees("#students tbody tr:last-child", name)
		teacher.until(`![...document.querySelectorAll("dialog")].some((d) => d.checkVisibility())`)
	}
}

func TestAClassFollowsTheTeachersOtherDevice(t *testing.T) {
	s := serve(t)
	class := s.post("/classes", "picture", "01", "picture", "02")
	teacher := s.browser().open(class)
	student := s.browser().open(s.post("/join/"+teacher.text("#code"), "name", "Ana"))
	s.post(class+"/name", "name", "Tuesday")
	s.play(class, "drop 1")
	s.play(class, "close")
	teacher.sees("#admit", "Reopen")
	teacher.sees("#tabs [aria-current]", "1. Picture 02")
	for _, b := range []*tab{teacher, student} {
		b.sees("h1", "Tuesday")
		b.until(`document.title === "Tuesday · Grilla"`)
	}
}

func TestTheSecondHalfOfADoubleClickPressesNothingElse(t *testing.T) {
	s := serve(t)
	teacher := s.browser().open(s.post("/classes", "picture", "01"))
	teacher.follow("#admit")
	eval[bool](teacher, `addEventListener("submit", (event) => { event.preventDefault(); window.sent = true; }), true`)
	if teacher.click("#admit", chromedp.ClickCount(2)); eval[bool](teacher, "Boolean(window.sent)") {
		t.Error("closing the class also reopened it")
	}
	teacher.click("[data-opens=settings]")
	if teacher.do(chromedp.MouseClickXY(5, 5, chromedp.ClickCount(2))); !eval[bool](teacher, `document.querySelector("#settings").open`) {
		t.Error("opening a dialog also closed it")
	}
	if teacher.click("#join-link"); !eval[bool](teacher, `document.querySelector("#settings").open`) {
		t.Error("the next click in the dialog closed it")
	}
}

func TestAStudentsRoomsNameTheClassOfATask(t *testing.T) {
	s := serve(t)
	class := s.post("/classes", "title", "Tuesday", "picture", "01")
	b := s.browser().open("/join/" + stateOf[struct{ Code string }](s, class).Code)
	b.fill("#name", "Ana")
	b.follow("#join")
	b.open(stateOf[struct{ Tasks []struct{ URL string } }](s, b.path()).Tasks[0].URL).live()
	b.open("/rooms").sees("#rooms [data-section=nonogram]", "Tuesday")
}

func TestPicturesAreShownToATeacherWhoAsks(t *testing.T) {
	b := serve(t).browser().open("/classes")
	b.fill("#class-title", "Tuesday")
	b.click("summary")
	b.click("[name=picture]")
	if eval[bool](b, `Boolean(document.querySelector(".choice svg"))`) {
		t.Error("the gallery is given away unasked")
	}
	b.follow("#show-pictures")
	b.until(`document.querySelector(".choice:has(:checked) svg").checkVisibility()`)
	b.click("#class-title")
	b.press(kb.Enter)
	b.sees("#heading", "Tuesday")
	b.sees("#tabs", "1. Picture 01")
}

func TestPicturedAWallOfBoards(t *testing.T) {
	s := serve(t)
	class := s.post("/classes", "title", "Logic, Tuesday", "picture", "16", "picture", "12", "task", s.post("/robots", "seed", "4"))
	join := "/join/" + stateOf[struct{ Code string }](s, class).Code
	for i, percent := range []int{100, 45, 70, 20, 85, 100, 55, 0, 35, 100, 65, 80} {
		task := stateOf[struct{ Tasks []struct{ URL string } }](s, s.post(join, "name", fmt.Sprint("Student ", i+1))).Tasks[1].URL
		rows := solver.Solve(t.Context(), stateOf[nonogram.Puzzle](s, task)).Solutions[0].Strings()
		if i%5 == 1 {
			s.play(task, "hint")
		}
		for n := range len(rows) * percent / 100 {
			y := (n + i*i) % len(rows) // each starts at another row
			for _, run := range regexp.MustCompile("#+").FindAllStringIndex(rows[y], -1) {
				s.play(task, fmt.Sprint("paint ", y, run[0], y, run[1]-1))
			}
		}
	}
	teacher := s.browser().open(class + "?task=2")
	teacher.sees("#tally", "12 students")
	teacher.sees("#tally", "3 done")
	teacher.picture("class-wall", "")
}

func TestAClassWorksWithoutScripts(t *testing.T) {
	s := serve(t)
	teacher := s.browser().withoutScripts().open("/classes?picture=01")
	teacher.follow("#create")
	student := s.browser().withoutScripts().open("/join/" + teacher.text("#code"))
	student.fill("#name", "Ana")
	student.follow("#join")
	student.follow("#task-1 a")
	student.follow("#c0-0")
	teacher.open(teacher.path()).sees(".wall li", "of the lines")
}

func TestRoomsAreFoundRenamedAndDeleted(t *testing.T) {
	s := serve(t)
	b := s.browser()
	for _, start := range [][]string{{"/retroscreen", "sample", "rocket"}, {"/robots", "seed", "4"}, {"/nonogram", "picture", "01"}} {
		b.open(s.post(start[0], start[1:]...))
	}
	b.live()
	b.click("#c1-1")
	b.follow("#fork")
	b.follow("#my-rooms")
	b.sees("#rooms li", "Fork")
	b.audit("rooms")
	b.click(`#rooms [href$="-name"]`)
	b.fill("dialog[open] [name=name]", "Lección uno"+kb.Enter)
	b.sees("#rooms li > div", "Lección uno")
	b.fill("#q", "leccion")
	b.follow("#search")
	b.sees("#count", "1 room")
	b.click(`#rooms [href$="-delete"]`)
	b.follow("dialog[open] .danger")
	b.sees("#count", "0 rooms")

	b.follow("#other-browser")
	b.audit("me")
	phone := s.browser().open(eval[string](b, `new URL(document.querySelector("#me-link").value).pathname`))
	phone.audit("me-accept")
	phone.follow("#accept")
	phone.sees("#count", "3 rooms")
}

func TestAPuzzleFromAFileIsPublishedWithItsLinkOnView(t *testing.T) {
	s := serve(t)
	b := s.browser().open(s.post("/nonogram", "puzzle", `init([[3]], [[1],[1],[1]], [["#",_,_]]).`))
	b.follow("#publish")
	b.sees("dialog[open]", "Watch only")
	if got := stateOf[struct{ Grid []string }](s, b.path()).Grid; got[0] != "#.." {
		t.Errorf("the publication starts from %v", got)
	}
}
