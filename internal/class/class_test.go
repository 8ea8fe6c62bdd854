package class

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/internal/room"
)

func refusalKey(err error) string {
	reason, _ := domain.Reason(err)
	return reason.Key
}

func TestCaseWidthAndInvisibleCharactersMakeNoNewName(t *testing.T) {
	for _, alike := range [][]string{
		{"Ana", "ANA", "ａｎａ", " Ana\u00a0", "Ana\u200d", "A\u200dna", "A\u00adna", "Ana\ufe0f", "\u2060Ana", "Ana\u3164", "Ana \u2800", "\u202eAna"},
		{"José Luis", "JOSE\u0301   luis"},
		{"می\u200cنا", "مینا"},
		{"👩\u200d🚀"},
		{"Jose Luis"},
	} {
		first, _ := ParseName(alike[0])
		for _, typed := range alike {
			if name, err := ParseName(typed); err != nil || name.Compared != first.Compared {
				t.Errorf("%+q is compared as %+q, and %+q as %+q: %v", typed, name.Compared, alike[0], first.Compared, err)
			}
		}
	}
	if name, _ := ParseName("می\u200cنا"); name.Shown != "می\u200cنا" {
		t.Errorf("a Persian name is shown as %+q", name.Shown)
	}
}

func TestANameMustShowSomething(t *testing.T) {
	for typed, want := range map[string]string{
		"": "class.no_name", "\u200d": "class.no_name", "\u3164": "class.no_name", "\u2800": "class.no_name", "\u0301": "class.no_name", "\u202e \u202e": "class.no_name",
		"Ana\ue000": "class.bad_name", strings.Repeat("x", MaxName+1): "rooms.long_name",
	} {
		if _, err := ParseName(typed); refusalKey(err) != want {
			t.Errorf("%+q: got %v, want %s", typed, err, want)
		}
	}
}

func FuzzParseMove(f *testing.F) {
	for _, move := range []string{"close", "RANKING  on", "drop 2", "remove 7", "rename 7 Ana\u200d B", "instruct 1 One.\r\nTwo."} {
		f.Add(move)
	}
	f.Fuzz(func(t *testing.T, text string) {
		change, err := ParseMove(text)
		if err != nil && refusalKey(err) == "" || err == nil && change == nil {
			t.Fatalf("got %v, %v", change, err)
		}
		if rename, ok := change.(RenameStudent); ok && err == nil {
			if again, err := ParseName(rename.Name.Shown); again != rename.Name || err != nil {
				t.Errorf("the name %+q, typed as it shows, is %+q: %v", rename.Name, again, err)
			}
		}
	})
}

func TestMovesAreRead(t *testing.T) {
	for text, want := range map[string]Change{
		" Close ": SetClosed(true), "open": SetClosed(false), "ranking  ON": SetRanking(true), "drop 2": WithdrawTask(2), "remove 7": RemoveStudent(7),
		"rename 7  Ana  B": RenameStudent{7, Name{"Ana B", "ana b"}}, "instruct 1 One.\r\n\r\nTwo. ": Instruct{1, "One.\n\nTwo."}, "instruct 1": Instruct{1, ""},
		"drop": nil, "drop x": nil, "remove 1 2": nil, "close now": nil,
	} {
		if got, err := ParseMove(text); !reflect.DeepEqual(got, want) || (err != nil) != (want == nil) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestAStudentHasStoppedOnlyDuringALesson(t *testing.T) {
	now := time.Unix(1e9, 0)
	for _, c := range []struct {
		class   Class
		still   time.Duration
		stopped bool
	}{
		{still: time.Second},
		{still: 5 * time.Minute, stopped: true},
		{still: 5 * time.Minute, class: Class{Closed: true}},
		{still: 5 * time.Minute, class: Class{ClosedFor: 4 * time.Minute, Switched: now.Add(-time.Minute)}},
		{still: 24 * time.Hour},
	} {
		copied := Copy{Entry: room.Entry{Version: 1, Moved: now.Add(-c.still)}}
		if idle := c.class.WorkOn(Task{}, copied, game.Summary{}, now).Idle; (idle > 0) != c.stopped {
			t.Errorf("%+v: idle for %v", c, idle)
		}
	}
}
