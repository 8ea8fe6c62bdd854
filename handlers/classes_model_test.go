package handlers

// Several browsers give and take lessons in a random order, while the database fails in mid-transaction, answers get lost,
// and the server restarts. After each step, who can open what and every result are compared with the small model here.

import (
	"flag"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/grilla/grilla/internal/play"
)

var lessons = flag.Int("lessons", 10, "how many random lessons TestLessonsAgreeWithTheirModel gives on each database")

type modelBrowser struct {
	*client
	visitor  int
	signedIn map[*modelClass]*modelStudent
}

type modelClass struct {
	secret, shown, code string
	former              []string // secret links
	owner               *int     // a visitor
	closed, deleted     bool
	tasks               []int // by number
	added               int
	students            []*modelStudent
}

type modelStudent struct {
	class           *modelClass
	id              int64
	name, key, link string
	removed         bool
	work            map[int]*modelWork
}

// modelWork is a copy of the puzzle rowOfThree.
type modelWork struct {
	student                     *modelStudent
	task                        int
	link                        string
	painted, helps              int
	started, done, running      bool
	downloaded                  bool          // was the last move
	elapsed, waited, timeOfAWin time.Duration // waited is the open class's time since the last move
}

// modelRoom is a visitor's own room, or a fork that one made of a student's work.
type modelRoom struct {
	link   string
	owner  *int
	of     *modelWork
	solved bool
}

type modelLink struct {
	path    string
	visitor *int
	ended   bool
}

// model is one lesson. Whatever a visitor owns points to their number, so that linking can renumber it.
type model struct {
	*faultyApp
	puzzle   string
	browsers []*modelBrowser
	classes  []*modelClass
	rooms    []*modelRoom
	links    []*modelLink
	owned    []*int
	counter  int
}

func TestLessonsAgreeWithTheirModel(t *testing.T) {
	for name, value := range map[string]string{"rapid.checks": fmt.Sprint(*lessons), "rapid.steps": "60", "rapid.nofailfile": "true"} {
		before := flag.Lookup(name).Value.String()
		mustDo(t, flag.Set(name, value))
		defer func() { mustDo(t, flag.Set(name, before)) }()
	}
	onBothSystems(t, func(t *testing.T, a *faultyApp) {
		rapid.Check(t, func(rt *rapid.T) {
			a.fail("")
			m := &model{faultyApp: a, puzzle: a.curl().create("/nonogram", "puzzle", rowOfThree)}
			for range 3 {
				b := &modelBrowser{client: a.browser(), visitor: m.next(), signedIn: map[*modelClass]*modelStudent{}}
				b.create("/preferences")
				m.browsers, m.owned = append(m.browsers, b), append(m.owned, &b.visitor)
			}
			m.startClass(rt)
			m.join(rt)
			m.check(rt)
			actions := map[string]func(*rapid.T){"": m.check}
			for name, action := range map[string]struct {
				weight int
				do     func(*rapid.T)
			}{
				"start a room": {1, m.startRoom}, "save a link": {1, m.saveLink}, "accept": {3, m.accept}, "end links": {1, m.endLinks}, "leave": {1, m.leave},
				"start a class": {1, m.startClass}, "teach": {5, m.teach}, "break": {3, m.takeBreak}, "join": {5, m.join}, "not you": {1, m.notYou},
				"do some work": {12, m.work}, "fork": {2, m.fork}, "help in a fork": {2, m.helpInFork}, "wait": {4, m.wait}, "trouble": {3, m.trouble},
			} {
				for i := range action.weight {
					actions[fmt.Sprint(name, " ", i)] = action.do
				}
			}
			rt.Repeat(actions)
		})
	})
}

func (m *model) next() int {
	m.counter++
	return m.counter
}

func (m *model) own(b *modelBrowser) *int {
	m.owned = append(m.owned, new(b.visitor))
	return m.owned[len(m.owned)-1]
}

func pick[T any](t *rapid.T, label string, from []T) T {
	if len(from) == 0 {
		t.Skip("no " + label)
	}
	return from[rapid.IntRange(0, len(from)-1).Draw(t, label)]
}

// took checks an answer, and reports whether the request had its effect. Only a fault may stop one, and then wholly.
func (m *model) took(t *rapid.T, got answer, want int) bool {
	if got.status == http.StatusServiceUnavailable && m.failing != "" {
		return false
	}
	if got.status != want {
		t.Fatalf("status %d, want %d: %.300s", got.status, want, got.body)
	}
	return want < http.StatusBadRequest
}

// move sends a move, sometimes twice, as a page does when the answer is lost.
func (m *model) move(t *rapid.T, c *client, room, move string, want int) bool {
	id := fmt.Sprint("move ", m.next())
	send := func() answer { return c.htmx().post(room+"/moves", "move", move, "move_id", id) }
	took := m.took(t, send(), want)
	if took && rapid.Bool().Draw(t, "sent twice") {
		m.took(t, send(), want)
	}
	return took
}

func (m *model) wait(t *rapid.T) {
	d := pick(t, "time", []time.Duration{time.Second, 27 * time.Second, 0, 3 * time.Second, 10 * time.Minute})
	m.clock.Add(d.Milliseconds())
	for _, w := range m.allWork() {
		if !w.student.class.closed {
			w.waited += d
		}
	}
}

func (m *model) trouble(t *rapid.T) {
	switch {
	case m.failing != "":
		m.fail("")
	case rapid.Bool().Draw(t, "restart"):
		m.restart()
	default:
		m.fail(pick(t, "failing table", faultyTables))
	}
}

// Visitors

func (m *model) startRoom(t *rapid.T) {
	b := pick(t, "browser", m.browsers)
	if got := b.post("/retroscreen"); m.took(t, got, http.StatusSeeOther) {
		m.rooms = append(m.rooms, &modelRoom{link: got.location(), owner: m.own(b)})
	}
}

func (m *model) saveLink(t *rapid.T) {
	b := pick(t, "browser", m.browsers)
	if got := b.get("/me"); m.took(t, got, http.StatusOK) {
		m.links = slices.Insert(m.links, 0, &modelLink{path: strings.TrimPrefix(got.find("#me-link").AttrOr("value", ""), m.url), visitor: m.own(b)})
	}
}

func (m *model) accept(t *rapid.T) {
	if rapid.Bool().Draw(t, "a new link") {
		m.saveLink(t)
	}
	b, link := pick(t, "browser", m.browsers), pick(t, "link", m.links)
	if from, into := b.visitor, *link.visitor; m.took(t, b.post(link.path), statusIf(link.ended, http.StatusNotFound, http.StatusSeeOther)) {
		for _, visitor := range m.owned {
			if *visitor == from {
				*visitor = into
			}
		}
	}
}

func (m *model) endLinks(t *rapid.T) {
	b, signOut := pick(t, "browser", m.browsers), pick(t, "sign out", []string{"", "on"})
	if !m.took(t, b.post("/me", "sign_out", signOut), http.StatusSeeOther) {
		return
	}
	for _, link := range m.links {
		link.ended = link.ended || *link.visitor == b.visitor
	}
	for _, other := range m.browsers {
		if other != b && other.visitor == b.visitor && signOut == "on" {
			m.signOut(other)
		}
	}
}

func (m *model) leave(t *rapid.T) {
	if b := pick(t, "browser", m.browsers); m.took(t, b.post("/me/leave"), http.StatusSeeOther) {
		m.signOut(b)
	}
}

func (m *model) signOut(b *modelBrowser) {
	b.visitor = m.next()
	clear(b.signedIn)
}

// Teachers

func (m *model) startClass(t *rapid.T) {
	if len(m.liveClasses()) >= 2 {
		t.Skip("enough classes")
	}
	b := pick(t, "browser", m.browsers)
	if got := b.post("/classes", "task", m.puzzle); m.took(t, got, http.StatusSeeOther) {
		c := &modelClass{secret: got.location(), owner: m.own(b), tasks: []int{1}, added: 1}
		c.shown, c.code = b.get(c.secret).location(), stateOf[play.ClassState](b.client, c.secret).Code
		m.classes = append(m.classes, c)
	}
}

func (m *model) closeOrOpen(t *rapid.T, c *modelClass) {
	if m.move(t, m.curl(), c.secret, map[bool]string{false: "close", true: "open"}[c.closed], http.StatusOK) {
		c.closed = !c.closed
	}
}

// takeBreak leaves a class open, after some time closed.
func (m *model) takeBreak(t *rapid.T) {
	c := pick(t, "class", m.liveClasses())
	if !c.closed {
		m.closeOrOpen(t, c)
	}
	m.wait(t)
	m.closeOrOpen(t, c)
}

func (m *model) teach(t *rapid.T) {
	c, script := pick(t, "class", m.liveClasses()), m.curl()
	switch pick(t, "move", []string{"add", "close or open", "add", "drop", "rename", "remove", "relink", "delete"}) {
	case "close or open":
		m.closeOrOpen(t, c)
	case "add":
		if len(c.tasks) < 3 && m.move(t, script, c.secret, "add "+m.puzzle, http.StatusOK) {
			c.added++
			c.tasks = append(c.tasks, c.added)
		}
	case "drop":
		if task := pick(t, "task", c.tasks); m.move(t, script, c.secret, fmt.Sprint("drop ", task), http.StatusOK) {
			c.tasks = slices.DeleteFunc(c.tasks, func(other int) bool { return other == task })
		}
	case "rename":
		s, name := pick(t, "student", c.present()), pick(t, "name", modelNames)
		taken := c.named(name) != nil && c.named(name) != s
		if m.move(t, script, c.secret, fmt.Sprint("rename ", s.id, " ", name), statusIf(taken, http.StatusUnprocessableEntity, http.StatusOK)) {
			s.name = name
		}
	case "remove":
		if s := pick(t, "student", c.present()); m.move(t, script, c.secret, fmt.Sprint("remove ", s.id), http.StatusOK) {
			s.removed = true
		}
	case "relink":
		if got := script.post(c.secret + "/relink"); m.took(t, got, http.StatusSeeOther) {
			c.former, c.secret = append(c.former, c.secret), got.location()
		}
	case "delete":
		b := pick(t, "browser", m.browsers)
		c.deleted = m.took(t, b.post(c.secret+"/delete"), statusIf(b.visitor == *c.owner, http.StatusSeeOther, http.StatusForbidden))
	}
}
