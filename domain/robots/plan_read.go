package robots

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/plaintext"
)

// The limits of a plan. Both are above an agent's longest run with the most robots.
const (
	maxPlanBytes = 16 << 20
	maxPlanMoves = 2_000_000 // ticks times robots
)

// plan is what is read of a plan. Its figures are left out, as they are worked out again.
type plan struct {
	Strategy string          `json:"strategy"`
	Seed     json.RawMessage `json:"seed"`
	Sense    *int            `json:"sense"`
	Board    Board           `json:"board"`
	Error    json.RawMessage `json:"error"`
	// An array drops what does not fit, so no file can make it large.
	Robots [MaxRobots + 1]*plannedRobot `json:"robots"`
}

type plannedRobot struct {
	Path     json.RawMessage `json:"path"`
	BumpedAt []int           `json:"bumped_at"`
	Notes    json.RawMessage `json:"notes"`

	places []place // the path, once it is read
}

// ReadPlan plays a plan under the rules. A plan is JSON as [WritePlan] writes it, of which only
// "board" and each robot's "path" are needed. It may stand in a Markdown fence, and have 16 MB, and
// 2,000,000 ticks times robots.
//
// A path that ends early waits, and what follows the last cleaning is ignored. Dirt left is no
// error, and neither is a broken rule: see [Run.Fault]. The run's lower bound is 0, for the
// caller to set with [Run.AsPlan].
func ReadPlan(data []byte) (*Run, error) {
	p, err := decodePlan(data)
	if err != nil {
		return nil, err
	}
	if err := p.Board.Validate(); err != nil {
		return nil, err
	}
	robots, ticks, err := p.paths(p.Board.Count(Robot))
	if err != nil {
		return nil, err
	}
	s, fault, err := p.play(robots, ticks)
	if err != nil {
		return nil, err
	}
	// Notes and an error are only shown, and earlier plans may have used their names for something else.
	var failure string
	_ = json.Unmarshal(p.Error, &failure)
	notes := make([]map[int]string, len(robots))
	for number, robot := range robots {
		_ = json.Unmarshal(robot.Notes, &notes[number])
	}
	s.addNotes(notes)
	seed, err := strconv.ParseUint(string(p.Seed), 10, 64)
	if err != nil { // it is only a label
		seed = 0
	}
	run := s.Run("", 0, 0).AsPlan(p.Strategy, seed, 0)
	if run.origin.Fault = fault; !run.Complete() {
		run = run.WithFailure(failure)
		run.origin.Transposed = failure == "" && p.betterTransposed(robots, ticks, s, fault)
	}
	return run, nil
}

func decodePlan(data []byte) (*plan, error) {
	if len(data) > maxPlanBytes {
		return nil, domain.Refuse("plan.too_large", "Max", maxPlanBytes>>20)
	}
	data, err := unfence([]byte(plaintext.Decode(data)))
	if err != nil {
		return nil, err
	}
	switch text := bytes.TrimSpace(data); {
	case len(text) == 0:
		return nil, domain.Refuse("plan.empty")
	case text[0] != '{':
		return nil, domain.Refuse("plan.not_a_plan", "Text", excerpt(text))
	}
	var p plan
	err = json.Unmarshal(data, &p)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		read := data[:syntax.Offset]
		return nil, domain.Refuse("plan.bad_json", "Line", bytes.Count(read[:len(read)-1], []byte("\n"))+1, "Text", excerptTo(data, len(read)))
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, domain.Refuse("plan.bad_field", "Field", wrong.Field)
	}
	if err == nil && p.Board == (Board{}) {
		return nil, domain.Refuse("plan.no_board")
	}
	return &p, err
}

// unfence returns the one JSON object that stands in a Markdown fence, as a chat or a report holds it, after as many
// empty lines as came before it. Any other text is returned as it is.
func unfence(text []byte) ([]byte, error) {
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		return text, nil
	}
	fence := []byte("```")
	if !bytes.Contains(text, fence) {
		fence = []byte("~~~")
	}
	var found []byte
	lines, inside := 0, false
	for part := range bytes.SplitSeq(text, fence) {
		body := bytes.TrimLeftFunc(part, func(r rune) bool { return r == rune(fence[0]) || r == ' ' || unicode.IsLetter(r) }) // its language
		if inside && bytes.HasPrefix(bytes.TrimSpace(body), []byte("{")) {
			if found != nil {
				return nil, domain.Refuse("plan.several")
			}
			found = append(bytes.Repeat([]byte("\n"), lines), bytes.TrimRight(body, "`~ \t\r\n")...)
		}
		lines, inside = lines+bytes.Count(part, []byte("\n")), !inside
	}
	if found == nil {
		return text, nil
	}
	return found, nil
}

// excerpt returns the start of a text, on one line.
func excerpt(text []byte) string {
	text = text[:min(len(text), 400)]
	return plaintext.Shorten(strings.Join(strings.Fields(strings.ToValidUTF8(string(text), "")), " "), 40)
}

// excerptTo quotes what leads up to an offset, and the rest of the word there.
func excerptTo(data []byte, offset int) string {
	end := offset
	for end < min(len(data), offset+20) && strings.IndexByte(" \t\r\n,:[]{}", data[end]) < 0 {
		end++
	}
	if end > 30 {
		return "…" + excerpt(data[end-30:end])
	}
	return excerpt(data[:end])
}

// UnmarshalJSON takes exactly two whole numbers, also if written as 2.0.
func (p *place) UnmarshalJSON(data []byte) error {
	x, y, _ := bytes.Cut(bytes.TrimSuffix(bytes.TrimPrefix(data, []byte("[")), []byte("]")), []byte(","))
	for axis, text := range [][]byte{x, y} {
		number, err := strconv.ParseFloat(string(bytes.TrimSpace(text)), 64)
		if err != nil || number != math.Trunc(number) || math.Abs(number) > math.MaxInt32 {
			return errors.New("not a place")
		}
		p[axis] = int(number)
	}
	return nil
}

// paths returns one planned robot for each of the board's, and the ticks of the longest path.
func (p *plan) paths(want int) (robots []*plannedRobot, ticks int, err error) {
	robots = p.Robots[:]
	for len(robots) > 0 && robots[len(robots)-1] == nil {
		robots = robots[:len(robots)-1]
	}
	if len(robots) != want {
		return nil, 0, domain.Refuse("plan.robot_count", "Count", want)
	}
	for number, robot := range robots {
		if robot == nil || robot.Path == nil || string(robot.Path) == "null" {
			return nil, 0, domain.Refuse("plan.no_path", "Robot", number+1)
		}
		if json.Unmarshal(robot.Path, &robot.places) != nil {
			return nil, 0, mistakeIn(robot.Path, number)
		}
		slices.Sort(robot.BumpedAt)
		ticks = max(ticks, len(robot.places)-1)
	}
	if ticks > maxPlanMoves/want {
		return nil, 0, domain.Refuse("plan.too_long", "Got", ticks, "Max", maxPlanMoves/want)
	}
	return robots, ticks, nil
}

// mistakeIn tells where a robot's path, which is valid JSON, is not a list of places.
func mistakeIn(path json.RawMessage, robot int) error {
	entries := json.NewDecoder(bytes.NewReader(path))
	if first, _ := entries.Token(); first == json.Delim('[') {
		var entry json.RawMessage
		for tick := 0; entries.Decode(&entry) == nil; tick++ {
			if new(place).UnmarshalJSON(entry) != nil {
				return domain.Refuse("plan.broken", "Tick", tick, "Robot", robot+1, "Cause", domain.Say("plan.bad_place", "Text", excerpt(entry)))
			}
		}
	}
	return domain.Refuse("plan.bad_path", "Robot", robot+1, "Text", excerpt(path))
}
