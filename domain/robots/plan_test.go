package robots_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
)

// planOf is a plan for two robots, a wall and two pieces of dirt.
func planOf(first, second string) string {
	return fmt.Sprintf(`{"board": ["RR*", "#.*"], "robots": [{"path": [%s]}, {"path": [%s]}]}`, first, second)
}

var goodPlan = planOf("[0,0]", "[1,0],[2,0],[2,0],[2,1],[2,1]")

func TestAPlanIsPlayedAndNeverBelieved(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(goodPlan + "\r\n")
	for name, text := range map[string]string{
		"as it is":           goodPlan,
		"from PowerShell":    utf16,
		"in a fence":         "```json\r\n" + goodPlan + "\r\n```\r\n",
		"in a report":        "Run\n```sh\nmake\n```\nto get {this}:\n````JSON\n" + goodPlan + "\n````\nDone.",
		"between tildes":     "~~~\n" + goodPlan + "\n~~~",
		"with floats":        strings.ReplaceAll(goodPlan, "[2,0]", "[ 2.0,\n0.0 ]"),
		"with false figures": `{"ticks": 1, "lower_bound": "4", "seed": -1, "dirt_left": null,` + goodPlan[1:],
		"going on":           planOf("", "[1,0],[2,0],[2,0],[2,1],[2,1],[9,9]"),
	} {
		run, err := robots.ReadPlan([]byte(text))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		_, broken := run.Fault()
		if broken || !run.Complete() || run.Ticks() != 4 || run.Travelled(4) != 2 || run.Optimal() || !run.IsPlan() || run.Strategy() != "plan" {
			t.Errorf("%s: got %s", name, robots.WritePlan(run))
		}
	}
}

func TestABrokenPlanEndsBeforeItsFault(t *testing.T) {
	for rule, c := range map[string]struct {
		first, second string
		tick, robot   int
	}{
		"start": {"[0,0]", "[0,1]", 0, 1},
		"jump":  {"[0,0],[0,0],[1,1]", "", 2, 0},
		"wall":  {"[0,0],[0,1]", "", 1, 0},
		"edge":  {"", "[1,0],[1,-1]", 1, 1},
		"dirt":  {"", "[1,0],[2,0],[2,1]", 2, 1},
		"swap":  {"[0,0],[1,0]", "[1,0],[0,0]", 1, 0},
		"share": {"[0,0],[1,0]", "[1,0]", 1, 0},
	} {
		run, err := robots.ReadPlan([]byte(planOf(c.first, c.second)))
		if err != nil {
			t.Fatal(err)
		}
		fault, _ := run.Fault()
		if fault.Rule.Key != "plan.rule_"+rule || fault.Tick != c.tick || fault.Robot != c.robot || run.Ticks() != max(c.tick-1, 0) {
			t.Errorf("%s: got %+v after %d ticks", rule, fault, run.Ticks())
		}
		var stored robots.Run
		data, _ := json.Marshal(run)
		err = json.Unmarshal(data, &stored)
		if kept, _ := stored.Fault(); err != nil || !stored.IsPlan() || !reflect.DeepEqual(kept, fault) {
			t.Errorf("%s: %s was read as %+v, %v", rule, data, kept, err)
		}
	}
}

func TestWhatIsNoPlanIsRefusedByItsCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                "plan.empty",
		"R.*":                             "plan.not_a_plan",
		"{\n'board': []}":                 `plan.bad_json Line="2"`,
		`{"board": half`:                  `plan.bad_json Line="1" Text="{\"board\": half"`,
		goodPlan[:30]:                     "plan.bad_json",
		`{"robots": []}`:                  "plan.no_board",
		`{"board": ["R.x"]}`:              "robots.bad_mark",
		`{"board": ["R.."]}`:              "robots.no_dirt",
		`{"board": ["R*"]}`:               "plan.robot_count",
		`{"robots": 3}`:                   `plan.bad_field Field="robots"`,
		`{"board": "R*"}`:                 `plan.bad_field Field="board"`,
		planOf("[0,0,0]", ""):             `plan.broken Robot="1" Tick="0": plan.bad_place`,
		planOf("", "[1,0],[2,0],[2,0.5]"): `plan.broken Robot="2" Tick="2": plan.bad_place Text="[2,0.5]"`,
		planOf(`"right"`, ""):             `plan.broken Robot="1" Tick="0": plan.bad_place`,
		planOf("[0,0],null", ""):          `plan.broken Robot="1" Tick="1": plan.bad_place`,
		`{"board": ["R*"], "robots": [{"path": "east"}]}`:       `plan.bad_path Robot="1"`,
		"Try:\n```json\n{\n'board': []}\n```":                   `plan.bad_json Line="4"`,
		"```\n{}\n```\n```\n{}\n```":                            "plan.several",
		`{"board": ["R*"], "robots": [{"moves": []}]}`:          "plan.no_path",
		planOf(strings.Repeat("[0,0],", 1_000_001)+"[0,0]", ""): "plan.too_long",
		goodPlan + strings.Repeat(" ", 16<<20):                  "plan.too_large",
	} {
		_, err := robots.ReadPlan([]byte(text))
		if reason, _ := domain.Reason(err); !strings.HasPrefix(reason.String(), want) {
			t.Errorf("%.80q: got %v, want %s", text, err, want)
		}
	}
}

func TestRowsAndColumnsAreHintedAtOnlyWhenTheyDoBetter(t *testing.T) {
	for text, want := range map[string]bool{
		goodPlan: false,
		planOf("[0,0]", "[0,1],[0,2],[0,2],[1,2],[1,2]"):                     true,
		planOf("[0,0]", "[0,1]"):                                             true,
		planOf("[0,0],[0,1]", ""):                                            false,
		`{"board": ["R*", ".."], "robots": [{"path": [[0,0],[0,1],[0,1]]}]}`: true,
	} {
		if run, err := robots.ReadPlan([]byte(text)); err != nil || run.Transposed() != want {
			t.Errorf("%s: got %v, want the hint to be %v", text, err, want)
		}
	}
}

func TestNotesAndAFailureAreKeptInAPlanAndInAStoredRun(t *testing.T) {
	text := `{"board": ["R..*"], "error": "it\ncrashed", "robots": [{"path": [[0,0],[1,0],[2,0],[2,0]], "notes": {"0": "east\u001b", "2": "` + strings.Repeat("ñ", 81) + `", "3": "", "9": "late"}}]}`
	run, err := robots.ReadPlan([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	var stored robots.Run
	data, _ := json.Marshal(run)
	again, err := robots.ReadPlan(robots.WritePlan(run))
	if err = errors.Join(err, json.Unmarshal(data, &stored)); err != nil {
		t.Fatal(err)
	}
	for _, run := range []*robots.Run{run, again, &stored} {
		notes := []string{run.Note(0, 0), run.Note(0, 1), run.Note(0, 2), run.Note(0, 9)}
		if cause, _ := run.Failure(); cause != "it crashed" || !slices.Equal(notes, []string{"east", "east", strings.Repeat("ñ", 79) + "…", ""}) {
			t.Errorf("the failure is %q, and the notes are %q", cause, notes)
		}
	}
}

func TestARunsNotesAreBounded(t *testing.T) {
	board, _ := robots.ParseBoard("R.*")
	s, _ := robots.Simulate(board)
	for tick := range 30_000 {
		s.Note(0, fmt.Sprintf("%080d", tick))
		if err := s.Steer(make([]domain.Point, 1)); err != nil {
			t.Fatal(err)
		}
	}
	run := s.Run("", 0, 0)
	if data, _ := json.Marshal(run); len(data) > 1_200_000 || run.Note(0, 29_999) != "…" || len(run.Note(0, 9000)) != 80 {
		t.Errorf("%d bytes, and the last note is %q", len(data), run.Note(0, 29_999))
	}
}

func TestAPlansNameIsOneShortLine(t *testing.T) {
	run := steered(t, "R*")
	for name, want := range map[string]string{"a\x1b[2J \n\u202eb\x00": "a [2J b", "": "plan", strings.Repeat("ñ", 41): strings.Repeat("ñ", 40) + "…"} {
		if got := run.AsPlan(name, 0, 0).Strategy(); got != want {
			t.Errorf("%q became %q, want %q", name, got, want)
		}
	}
}

func TestPickSeedPassesOverOneRobotForOneDirt(t *testing.T) {
	from186969 := func() func() uint64 {
		seed := uint64(186968)
		return func() uint64 { seed++; return seed }
	}
	if got := (robots.Recipe{}).PickSeed(from186969()); got != 186970 {
		t.Errorf("blank counts got seed %d", got)
	}
	if got := (robots.Recipe{Dirt: new(1)}).PickSeed(from186969()); got != 186969 {
		t.Errorf("one dirt, as asked for, got seed %d", got)
	}
}

func FuzzReadPlan(f *testing.F) {
	f.Add(goodPlan)
	f.Add("```json\n" + `{"error":"x","board":["R*"],"robots":[{"path":[[0,0],[0,0]],"notes":{"0":"a","1":""}}]}` + "\n```")
	f.Add(planOf("[0,0],[1,0]", "[1,0],[0,0]"))
	f.Add(`{"strategy":"a","sense":0,"seed":3,"board":["R*"],"robots":[{"path":[[0,0],[0,0]],"bumped_at":[1]}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		run, err := robots.ReadPlan([]byte(text))
		if err != nil {
			if _, refused := domain.Reason(err); !refused {
				t.Fatalf("%v is no refusal", err)
			}
			return
		}
		written := robots.WritePlan(run)
		if again, err := robots.ReadPlan(written); err != nil || string(robots.WritePlan(again)) != string(written) {
			t.Fatalf("%s does not read back: %v", written, err)
		}
	})
}
