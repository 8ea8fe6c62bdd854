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
	teacher.click("details:has(#links) summary")
	teacher.fill("#links", s.url(s.post("/robots", "board", "R.*.*")))
	teacher.sees("#chosen", "3 tasks")
	teacher.audit("class-new")
	teacher.follow("#create")
	class, code := teacher.path(), teacher.text("#code")
	projector := s.browser().open(eval[string](teacher, `document.querySelector("#projector").pathname`))

	ana, ben := s.student(code, "Ana"), s.student(code, "ANA")
	ben.expectErrors("422")
	ben.sees("#notice", "already called Ana")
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
	teacher.sees("#stale", "may be out of date")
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
	ben.until(`document.querySelector("#room") && !document.body.innerText.includes("closed this class")`)
	ben.live()
	ben.click("#c0-1")
	teacher.until(`document.querySelectorAll(".wall li").length === 2`)
	teacher.follow("#admit")
	ben.sees("#notice", "closed this class")
	ben.until(`!document.querySelector("#timer").dataset.since`)
	ben.follow("#own-tasks")
	teacher.follow(".wall [data-done] a")
	teacher.sees("h1", "Ana")
	teacher.follow("#to-wall")
	teacher.sees("#tally", "1 done")
	teacher.open(class + "?students").audit("class-students")
	teacher.follow("#students tbody tr:last-child th a")
	teacher.audit("class-one-student")
	teacher.click("summary.text-bad")
	ben.expectErrors("404")
	teacher.follow(".danger")
	ben.sees("#ended", "removed this student")
	ben.audit("class-ended")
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
	s.play(class, "close")
	teacher.open(class).follow("#ranking tr:nth-child(4) button")
	if got := stateOf[struct{ Ticks int }](s, teacher.path()).Ticks; got != 3 {
		t.Errorf("Ana's plan is replayed in %d ticks", got)
	}
}

func TestTheListOfStudentsIsLiveAndShowsKeysOnlyWhenAsked(t *testing.T) {
	s := serve(t)
	class := s.post("/classes", "picture", "01")
	teacher := s.browser().open(class + "?students")
	teacher.audit("class-empty")
	key := stateOf[struct{ Key string }](s, s.post("/join/"+teacher.text("#code"), "name", "Ana")).Key
	teacher.sees("#students tbody tr:first-child", "Ana")
	if strings.Contains(teacher.text("#students"), key) {
		t.Error("a key shows unasked")
	}
	teacher.follow("#keys")
	teacher.sees("#students tbody", key)
}

func TestARefusedNameStaysInItsForm(t *testing.T) {
	s := serve(t)
	class := s.post("/classes", "picture", "01")
	join := "/join/" + stateOf[struct{ Code string }](s, class).Code
	s.post(join, "name", "Ana")
	s.post(join, "name", "Ben")
	for name, teacher := range map[string]*tab{"Benito": s.browser(), "Benjamín": s.browser().withoutScripts()} {
		teacher.expectErrors("422")
		teacher.open(class + "?students")
		teacher.follow("#students tbody tr:last-child th a")
		teacher.fill("[name=arg]", "ANA")
		teacher.follow("#rename")
		teacher.sees("#notice", "“ANA” is already taken")
		teacher.holds("[name=arg]", "ANA")
		teacher.fill("[name=arg]", name)
		teacher.follow("#rename")
		teacher.sees("#students tbody tr:last-child", name)
	}
}

func TestTwoStudentsShareATablet(t *testing.T) {
	s := serve(t)
	class := s.post("/classes", "title", "Tuesday", "picture", "01", "instructions", "Start with the longest clue.\nNo guessing.")
	tablet := s.student(stateOf[struct{ Code string }](s, class).Code, "Ana")
	tablet.expectErrors("403", "422")
	key := tablet.text("#key")
	tablet.follow("#task-1 a")
	tablet.sees("#instructions", "No guessing.")
	tablet.live()
	tablet.click("#c1-1")
	tablet.until(`!document.querySelector("[value=undo]").ariaDisabled`)
	tablet.audit("class-task")
	board := tablet.path()

	tablet.follow("#not-you")
	tablet.fill("#name", "ana"+kb.Enter)
	tablet.sees("#notice", "type your key")
	tablet.fill("#name", "Ben"+kb.Enter)
	tablet.sees("#student", "Ben")
	tablet.open(board).sees("h1", "Are you Ana?")
	tablet.fill("#key", "AAAA"+kb.Enter)
	tablet.sees("#notice", "not the key of Ana")
	tablet.audit("class-key")
	tablet.fill("#key", strings.ToLower(key)+kb.Enter)
	tablet.sees("#student", "Ana")

	tablet.follow("#not-you")
	eval[bool](tablet, `history.back(), true`)
	tablet.sees("h1", "Are you Ana?")
	tablet.holds("#key", "")
}

func TestTheTeachersScreenKeepsTheSecretLinkUntilAsked(t *testing.T) {
	s := serve(t)
	teacher := s.browser().open("/classes?picture=01")
	teacher.follow("#create")
	shown := teacher.path()
	teacher.click("[data-opens=settings]")
	teacher.follow("#show-link")
	teacher.audit("class-link")
	secret := func() string {
		return eval[string](teacher, `new URL(document.querySelector("#teacher-link").value).pathname`)
	}
	first := secret()
	colleague := s.browser().open(first)
	colleague.expectErrors("404")
	colleague.sees("#tabs", "Picture 01")
	teacher.follow("#relink")
	if second := secret(); first == shown || second == first || teacher.path() != shown {
		t.Errorf("the address bar has %s and then %s, and the links are %s and %s", shown, teacher.path(), first, second)
	}
	colleague.sees("#ended", "replaced")
}

func TestAClassFollowsTheTeachersOtherDevice(t *testing.T) {
	s := serve(t)
	class := s.post("/classes", "picture", "01", "picture", "02")
	teacher := s.browser().open(class)
	student := s.student(teacher.text("#code"), "Ana")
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

func TestTasksArePickedBySightOrMadeOnTheForm(t *testing.T) {
	b := serve(t).browser().open("/classes")
	b.fill("#class-title", "Tuesday")
	b.click("summary")
	b.click("[name=picture]")
	b.until(`document.querySelector(".choice:has(:checked) img").naturalWidth > 0`)
	b.click("#new_board")
	b.fill("[name=width]", "6")
	b.click("#new_drawing")
	b.sees("#chosen", "3 tasks")
	b.audit("class-new-tasks")
	b.click("#class-title")
	b.press(kb.Enter)
	b.sees("#heading", "Tuesday")
	b.sees("#tabs", "1. Picture 01")
	b.sees("#tabs", "6×10")
	b.sees("#tabs", "3. Drawing 48×16")
	b.click("#edit-instructions")
	b.fill("#instructions-1", "Rows first.")
	b.follow("#instruct")
	b.seesInWindow("#edit-instructions:focus", "Rows first.")
	b.holds("#instructions-1", "Rows first.")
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
	phone.open("/me").click("#leave")
	phone.sees("dialog[open]", "Your other browser keeps everything")
	phone.follow("dialog[open] .danger")
	phone.open("/rooms").sees("main", "no rooms yet")
	b.open("/me").click("#leave")
	b.sees("dialog[open]", "Save this link first")
	b.audit("me-leave")
}

func TestAPuzzleFromAFileIsPublishedWithItsLinkOnView(t *testing.T) {
	s := serve(t)
	b := s.browser().open(s.post("/nonogram", "puzzle", `init([[3]], [[1],[1],[1]], [["#",_,_]]).`))
	b.follow("#publish")
	b.sees("dialog[open]", "Link for players")
	if got := stateOf[struct{ Grid []string }](s, b.path()).Grid; got[0] != "#.." {
		t.Errorf("the publication starts from %v", got)
	}
}
