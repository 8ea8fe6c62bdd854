package handlers

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"

	"pgregory.net/rapid"

	"github.com/grilla/grilla/internal/play"
)

func (m *model) liveClasses() []*modelClass {
	return slices.DeleteFunc(slices.Clone(m.classes), func(c *modelClass) bool { return c.deleted })
}

func (c *modelClass) present() []*modelStudent {
	return slices.DeleteFunc(slices.Clone(c.students), (*modelStudent).gone)
}

func (m *model) allWork() (all []*modelWork) {
	for _, c := range m.classes {
		for _, s := range c.students {
			for _, task := range slices.Sorted(maps.Keys(s.work)) {
				all = append(all, s.work[task])
			}
		}
	}
	return all
}

func (s *modelStudent) gone() bool { return s.removed || s.class.deleted }

func (w *modelWork) gone() bool {
	return w.student.gone() || !slices.Contains(w.student.class.tasks, w.task)
}

func (b *modelBrowser) accessTo(s *modelStudent) int {
	return statusIf(s.gone(), http.StatusNotFound, statusIf(b.signedIn[s.class] == s, http.StatusOK, http.StatusForbidden))
}

func (b *modelBrowser) access(w *modelWork) int {
	return statusIf(w.gone(), http.StatusNotFound, b.accessTo(w.student))
}

// result returns the figures as JSON has them.
func (w *modelWork) result() string {
	switch {
	case w.done:
		return fmt.Sprintf(`{"done":true,"progress":1,"seconds":%d,"helps":%d}`, int(w.timeOfAWin.Seconds()), w.helps)
	case w.started:
		return fmt.Sprintf(`{"done":false,"progress":%v,"seconds":%d,"helps":%d}`, float64(w.painted)/4, int(w.elapsed.Seconds()), w.helps)
	case w.helps > 0:
		return fmt.Sprintf(`{"helps":%d}`, w.helps)
	}
	return "{}"
}

func (m *model) check(t *rapid.T) {
	opens := func(who string, c *client, link string, want int) {
		if got := c.with("Accept", "application/json").get(link + "/state.json"); got.status != want {
			t.Fatalf("%s gets %d at %s, want %d: %s", who, got.status, link, want, got.body)
		}
	}
	for _, c := range m.liveClasses() {
		m.checkResults(t, c)
	}
	for _, c := range m.classes {
		for _, former := range c.former {
			opens("a script", m.curl(), former, http.StatusNotFound)
		}
	}
	for i, b := range m.browsers {
		who := fmt.Sprint("browser ", i)
		for _, c := range m.classes {
			opens(who, b.client, c.shown, statusIf(c.deleted, http.StatusNotFound, statusIf(b.visitor == *c.owner, http.StatusOK, http.StatusForbidden)))
			for _, s := range c.students {
				opens(who, b.client, s.link, b.accessTo(s))
			}
		}
		for _, w := range m.allWork() {
			opens(who, b.client, w.link, b.access(w))
		}
		m.checkList(t, who, b)
	}
}

func (m *model) checkResults(t *rapid.T, c *modelClass) {
	state, present := stateOf[play.ClassState](m.curl(), c.secret), c.present()
	if state.Open == c.closed || len(state.Tasks) != len(c.tasks) || len(state.Students) != len(present) {
		t.Fatalf("the class is %+v, want %+v", state, c)
	}
	for i, s := range present {
		row, own := state.Students[i], stateOf[play.StudentState](m.curl(), s.link)
		if row.Name != s.name || row.Key != s.key || own.Key != s.key || row.URL != s.link || len(row.Tasks) != len(c.tasks) || len(own.Tasks) != len(c.tasks) {
			t.Fatalf("the teacher sees %+v and the student %+v, want %+v", row, own, s)
		}
		for j, task := range c.tasks {
			if s.work[task] == nil {
				s.work[task] = &modelWork{student: s, task: task, link: own.Tasks[j].URL}
			}
			teachers, _ := json.Marshal(row.Tasks[j].Result)
			students, _ := json.Marshal(own.Tasks[j].Result)
			if w := s.work[task]; string(teachers) != w.result() || string(students) != w.result() || own.Tasks[j].URL != w.link {
				t.Fatalf("%s, task %d: the teacher sees %s and the student %s, want %s", s.name, task, teachers, students, w.result())
			}
		}
	}
}

// checkList leaves out the forks of work that is gone, which are listed again once that has been erased.
func (m *model) checkList(t *rapid.T, who string, b *modelBrowser) {
	var got, want []string
	for next := "/rooms.json"; next != ""; {
		var page struct {
			Rooms []struct{ URL string }
			Next  string
		}
		if err := json.Unmarshal([]byte(b.get(next).body), &page); err != nil {
			t.Fatal(err)
		}
		for _, r := range page.Rooms {
			got = append(got, r.URL)
		}
		next = page.Next
	}
	for _, r := range m.rooms {
		if r.of != nil && r.of.gone() {
			got = slices.DeleteFunc(got, func(link string) bool { return link == r.link })
		} else if *r.owner == b.visitor && (r.of == nil || b.access(r.of) == http.StatusOK) {
			want = append(want, r.link)
		}
	}
	for _, c := range m.liveClasses() {
		if *c.owner == b.visitor {
			want = append(want, c.secret)
		}
		if s := b.signedIn[c]; s != nil && !s.gone() {
			want = append(want, s.link)
		}
	}
	if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		t.Fatalf("%s lists %v, want %v", who, got, want)
	}
}
