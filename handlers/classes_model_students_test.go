package handlers

import (
	"fmt"
	"net/http"
	"slices"
	"time"

	"pgregory.net/rapid"

	"github.com/grilla/grilla/internal/play"
)

// The students' steps in the model of classes_model_test.go.

// modelNames are three names, each in two spellings.
var modelNames = []string{"Ana", "Ben", "Cai", "ANA\u200d", "ben", "Ｃai"}

func (c *modelClass) named(name string) *modelStudent {
	for _, s := range c.present() {
		if slices.Index(modelNames, s.name)%3 == slices.Index(modelNames, name)%3 {
			return s
		}
	}
	return nil
}

func (m *model) join(t *rapid.T) {
	b, c, name := pick(t, "browser", m.browsers), pick(t, "class", m.liveClasses()), pick(t, "name", modelNames)
	s, key, refused := c.named(name), "", c.closed
	if s != nil {
		key = pick(t, "key", []string{s.key, s.key, ""})
		refused = key == "" && b.signedIn[c] != s
	}
	got := b.post("/join/"+c.code, "name", name, "key", key)
	if !m.took(t, got, statusIf(refused, http.StatusUnprocessableEntity, http.StatusSeeOther)) {
		return
	}
	if s == nil {
		joined := stateOf[play.ClassState](m.curl(), c.secret).Students
		s = &modelStudent{class: c, id: joined[len(joined)-1].ID, name: name, key: joined[len(joined)-1].Key, link: got.location(), work: map[int]*modelWork{}}
		c.students = append(c.students, s)
	}
	if b.signedIn[c] = s; got.location() != s.link {
		t.Fatalf("%s is led to %s, and not to %s", name, got.location(), s.link)
	}
}

func (m *model) notYou(t *rapid.T) {
	b, c := pick(t, "browser", m.browsers), pick(t, "class", m.liveClasses())
	if s := pick(t, "student", c.present()); m.took(t, b.post(s.link+"/leave"), http.StatusSeeOther) && b.signedIn[c] == s {
		delete(b.signedIn, c)
	}
}

// worker picks some work, and mostly a browser that may do it.
func (m *model) worker(t *rapid.T) (*modelBrowser, *modelWork) {
	w := pick(t, "work", slices.DeleteFunc(m.allWork(), (*modelWork).gone))
	signedIn := slices.DeleteFunc(slices.Clone(m.browsers), func(b *modelBrowser) bool { return b.access(w) != http.StatusOK })
	return pick(t, "browser", slices.Concat(signedIn, signedIn, signedIn, signedIn, signedIn, m.browsers)), w
}

func (m *model) work(t *rapid.T) {
	b, w := m.worker(t)
	for range rapid.IntRange(1, 4).Draw(t, "moves") {
		m.workOnce(t, b, w)
		m.wait(t)
	}
}

func (m *model) workOnce(t *rapid.T, b *modelBrowser, w *modelWork) {
	move, want := pick(t, "move", []string{"paint", "reset", "paint", "check", "download", "pause", "paint"}), b.access(w)
	if w.painted == 3 || move == "pause" && !w.running || move == "reset" && w.painted == 0 { // these would change nothing
		move = map[bool]string{false: "check", true: "reset"}[w.painted == 3]
	}
	if want == http.StatusOK && w.student.class.closed {
		want = http.StatusUnprocessableEntity
	}
	var took bool
	switch move {
	case "download":
		took = m.took(t, b.get(w.link+"/export/pbm"), want) && !w.downloaded
	case "paint":
		took = m.move(t, b.client, w.link, fmt.Sprint("paint 0 ", w.painted), want)
	default:
		took = m.move(t, b.client, w.link, move, want)
	}
	if took {
		w.take(move)
	}
}

func (w *modelWork) take(move string) {
	if w.running {
		w.elapsed += min(w.waited, 5*time.Minute)
	}
	w.started, w.running, w.waited, w.downloaded = true, move != "pause", 0, move == "download"
	switch move {
	case "paint":
		if w.painted++; w.painted == 3 && !w.done {
			w.done, w.timeOfAWin = true, w.elapsed
		}
	case "reset":
		w.painted, w.running = 0, !w.done
	case "check", "download":
		w.helps++
	}
}

func (m *model) fork(t *rapid.T) {
	b, w := m.worker(t)
	if got := b.post(w.link + "/fork"); m.took(t, got, statusIf(b.access(w) == http.StatusOK, http.StatusSeeOther, b.access(w))) {
		m.rooms = append(m.rooms, &modelRoom{link: got.location(), owner: m.own(b), of: w, solved: w.painted == 3})
	}
}

func (m *model) helpInFork(t *rapid.T) {
	fork := pick(t, "fork", slices.DeleteFunc(slices.Clone(m.rooms), func(r *modelRoom) bool { return r.of == nil }))
	b := pick(t, "browser", m.browsers)
	if m.move(t, b.client, fork.link, "check", statusIf(fork.of.gone(), http.StatusOK, b.access(fork.of))) && !fork.solved {
		fork.of.helps++
	}
}

// What follows from all that

func statusIf(condition bool, then, otherwise int) int {
	if condition {
		return then
	}
	return otherwise
}
