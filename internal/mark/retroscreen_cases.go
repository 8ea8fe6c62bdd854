package mark

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/grilla/grilla/domain/retroscreen"
)

// A pattern is a case before the seed has picked its screen, symbols and places. It judges only what the brief fixes.
//
// In its script, A, B and C are symbols. The figures are placed within 8×5 pixels, which the seed puts somewhere on a
// larger screen. W and H are the screen's size, and the moves L, R, U and D take the figure "new A 1 1 4 3" just past
// that edge, so that half of it or so stays in view. A line that starts with "!" must be refused.
type pattern struct {
	group, name, restsOn, script string
	// instead is another right reading of the refused line.
	instead string
}

const two = "new A 1 1 4 3; new B 3 0 4 3; "

var patterns = []pattern{
	{group: "start", name: "start"},
	{group: "start", name: "start_wide"},
	{group: "start", name: "start_tall"},

	{group: "new", name: "new", script: "new A 2 1 4 2"},
	{group: "new", name: "new_pixel", script: "new A 5 2 1 1"},
	{group: "new", name: "new_whole", script: "new A @0 @0 W H"},
	{group: "new", name: "new_on_top", script: two + "new C 4 2 2 3"},
	{group: "new", name: "new_in_use", script: "new A 0 0 3 2; !new A 4 2 3 3; new B 1 1 2 3"},

	{group: "delete", name: "delete", script: "new A 0 0 3 2; new B 4 2 3 3; delete A"},
	{group: "delete", name: "delete_top", script: two + "delete B; new C 6 3 2 2"},
	{group: "delete", name: "delete_middle", script: two + "new C 4 2 2 3; delete B"},
	{group: "delete", name: "delete_frees", script: two + "delete A; new A 5 1 3 4"},

	{group: "move", name: "move", script: "new A 1 1 4 3; move A 2 1"},
	{group: "move", name: "move_back", script: "new A 3 2 4 3; move A -1 -2; move A -2 1"},
	{group: "move", name: "move_uncovers", script: two + "move B 1 2"},
	{group: "move", name: "move_under", script: two + "move A 1 0"},
	{group: "move", name: "move_past_start", script: "new A 1 1 4 3; move A L U"},
	{group: "move", name: "move_past_end", script: "new A 1 1 4 3; move A R D"},
	{group: "move", name: "move_returns", script: "new A 1 1 4 3; move A L 0; move A 3 1"},
	{group: "move", name: "move_off", script: "new A 1 1 4 3; move A R 0; !move A 2 0", instead: "move A 1 0"},

	{group: "combine", name: "combine", script: two + "combine"},
	{group: "combine", name: "combine_apart", script: "new A 0 0 2 2; new B 5 3 3 2; new C 3 1 1 3; combine"},
	{group: "combine", name: "combine_again", script: two + "combine; new C 0 3 2 2; combine"},
	{group: "combine", name: "combine_moves", restsOn: "move", script: two + "combine; move B 1 1"},
	{group: "combine", name: "combine_deleted", restsOn: "delete", script: two + "combine; new C 0 3 3 2; delete B"},

	{group: "delete_rect", name: "cut", script: "new A 1 1 6 3; delete_rect 5 0 3 2"},
	{group: "delete_rect", name: "cut_hole", script: "new A 0 0 7 5; delete_rect 2 1 3 2"},
	{group: "delete_rect", name: "cut_all", script: two + "delete_rect 4 1 2 4"},
	{group: "delete_rect", name: "cut_then_new", script: "new A 0 0 7 5; delete_rect 1 1 4 3; new B 3 2 4 1"},
	{group: "delete_rect", name: "cut_hidden", restsOn: "delete", script: two + "delete_rect 3 1 1 2; delete B"},
	{group: "delete_rect", name: "cut_see_through", restsOn: "move", script: "new A 4 0 4 5; new B 0 1 4 3; delete_rect 1 2 2 1; move B 3 0"},
}

// screenCase is a script, and the screens that may end it.
type screenCase struct {
	pattern
	width, height int
	lines         []string
	right         [][]string
	pixels        string // the characters that its screens can hold
}

func screenCases(seed uint64) ([]screenCase, error) {
	random := rand.New(rand.NewPCG(seed, 0x5c4ee9))
	cases := make([]screenCase, len(patterns))
	for i, p := range patterns {
		var err error
		if cases[i], err = p.draw(random); err != nil {
			return nil, fmt.Errorf("case %s: %w", p.name, err)
		}
	}
	return cases, nil
}

func (p pattern) draw(random *rand.Rand) (screenCase, error) {
	s := screenCase{pattern: p, width: 10 + random.IntN(6), height: 6 + random.IntN(3)}
	switch p.name {
	case "start_wide":
		s.width, s.height = s.width+20, s.height-4
	case "start_tall":
		s.width, s.height = s.width-5, s.height+6
	}
	symbols := []byte("abcdefghkmnopqrstuvwxyz")
	random.Shuffle(len(symbols), func(i, j int) { symbols[i], symbols[j] = symbols[j], symbols[i] })
	s.pixels = string(retroscreen.Empty) + string(symbols[:4])
	if p.script == "" {
		return s, s.expect(nil)
	}
	left, top := random.IntN(s.width-8), random.IntN(s.height-5)
	words := map[string]string{"A": string(symbols[0]), "B": string(symbols[1]), "C": string(symbols[2]), "@0": "0"}
	for name, value := range map[string]int{"W": s.width, "H": s.height, "L": -left - 3, "U": -top - 2, "R": s.width - left - 3, "D": s.height - top - 3} {
		words[name] = strconv.Itoa(value)
	}
	var accepted []string
	for line := range strings.SplitSeq(p.script, "; ") {
		line, refused := strings.CutPrefix(line, "!")
		s.lines = append(s.lines, place(line, words, left, top))
		if !refused {
			accepted = append(accepted, s.lines[len(s.lines)-1])
		}
	}
	// A program that misses the end of its input may repeat its last command for ever. That must not be a move.
	var ending []string
	if strings.HasPrefix(s.lines[len(s.lines)-1], "move") {
		if err := s.expect(accepted); err != nil {
			return s, err
		}
		y := slices.IndexFunc(s.right[0], func(row string) bool { return row[0] == retroscreen.Empty })
		ending, s.right = []string{fmt.Sprintf("new %c 0 %d 1 1", symbols[3], y)}, nil
	}
	s.lines = append(s.lines, ending...)
	err := s.expect(slices.Concat(accepted, ending))
	if err == nil && p.instead != "" {
		err = s.expect(slices.Concat(accepted, []string{place(p.instead, words, left, top)}, ending))
	}
	return s, err
}

// place turns a pattern's line into a command.
func place(line string, words map[string]string, left, top int) string {
	fields := strings.Fields(line)
	if x, placed := map[string]int{"new": 2, "delete_rect": 1}[fields[0]]; placed {
		for i, offset := range []int{left, top} {
			if at, err := strconv.Atoi(fields[x+i]); err == nil {
				fields[x+i] = strconv.Itoa(at + offset)
			}
		}
	}
	for i, field := range fields {
		if word, known := words[field]; known {
			fields[i] = word
		}
	}
	return strings.Join(fields, " ")
}

// expect adds the screen that the game's own rules draw from some commands.
func (s *screenCase) expect(commands []string) error {
	drawing, err := retroscreen.New(s.width, s.height)
	if err != nil {
		return err
	}
	for _, command := range commands {
		if _, err := drawing.Play(command); err != nil {
			return err
		}
	}
	s.right = append(s.right, drawing.Screen().Rows())
	return nil
}
