package robots

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/grilla/grilla/domain"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func parse(rows ...string) Board { return must(ParseBoard(rows...)) }

func at(x, y int) domain.Point { return domain.Point{X: x, Y: y} }

// refusal returns a refusal's key and arguments, and nothing for any other error.
func refusal(err error) string {
	reason, _ := domain.Reason(err)
	return reason.String()
}

func TestValidate(t *testing.T) {
	for want, board := range map[string]Board{
		``:                parse("R*#*R"),
		`robots.no_robot`: parse("*."),
		`robots.no_dirt`:  parse("R."),
		`robots.unreachable Count="2" X="3" Y="0"`:   parse("R*#*", "..#*"),
		`robots.too_many_robots Got="256" Max="200"`: parse(slices.Repeat([]string{strings.Repeat("R", 16)}, 16)...),
	} {
		if got := refusal(board.Validate()); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAnEditorCanHoldAnInvalidBoard(t *testing.T) {
	before := must(NewBoard(3, 2))
	board := must(before.With(Wall, at(1, 0), at(1, 1), at(3, 0)).With(Dirt, at(2, 1), at(0, 1)).With(Robot, at(0, 0)).Resize(4, 2))
	if board != parse("R#..", "*#*.") || before != parse("...", "...") {
		t.Fatalf("got\n%s\nfrom\n%s", board, before)
	}
	if got := board.Unreachable(); !slices.Equal(got, []domain.Point{at(2, 1)}) {
		t.Errorf("the unreachable dirt is %v", got)
	}
	var stored Board
	if err := json.Unmarshal(must(json.Marshal(board)), &stored); err != nil || stored != board {
		t.Errorf("it is stored as %v, %v", stored, err)
	}
	if got := must(board.Resize(2, 1)); got != parse("R#") {
		t.Errorf("it is cut to %s", got)
	}
}

func TestReadTakesFilesAsTheyAreSaved(t *testing.T) {
	var wide []byte
	for _, unit := range utf16.Encode([]rune("\uFEFFR.#\r\n.*.\r\n")) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for _, text := range []string{"R.#\n.*.", "\uFEFFR.#\r\n.*.\r\n\x1a", "R.#\r.*.\r", "\n  r.# \t\n\n  .*.\u00a0\n\n", string(wide)} {
		if got, err := Read([]byte(text)); err != nil || got != parse("R.#", ".*.") {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestReadTakesTheWallsOfAMap(t *testing.T) {
	got, err := Read([]byte("type octile\r\nWidth  4\r\nheight\t2\r\nmap\r\n.GS@\r\nOTWE\r\n"))
	if err != nil || got != parse("...#", "###.") {
		t.Errorf("got %v, %v", got, err)
	}
	if got := must(Read([]byte(parse("R#*").MovingAI()))); got != parse(".#.") {
		t.Errorf("a written map reads back as %s", got)
	}
}

func TestReadNamesWhatIsWrong(t *testing.T) {
	for text, want := range map[string]string{
		" \n":                           `robots.empty_board`,
		"R.\n.é":                        `robots.bad_mark Line="2" Mark="é" Row="2"`,
		"R\x00*":                        `robots.bad_mark Line="1" Mark="U+0000" Row="1"`,
		"R.*\n..":                       `robots.ragged_board Count="2" Line="2" Row="2" Want="3"`,
		strings.Repeat(".", MaxCells+1): `robots.cells Height="1" Max="100000" Width="100001"`,
		"version 1\n0\ta.map\t8\t8\t1\t2\t3\t4\t2.8": `robots.scenario`,
		"0\tmaps/a.map\t8\t8\t1\t2\t3\t4\t2.8":       `robots.scenario`,
		"type octile\nheight 0\nwidth 9\nmap\n":      `robots.cells Height="0" Max="100000" Width="9"`,
		"type octile\nheight 1\nmap\n.":              `robots.bad_map_header`,
		"type octile\nheight 256\nwidth 400\nmap\n":  `robots.cells Height="256" Max="100000" Width="400"`,
		"type octile\nheight 2\nwidth 2\nmap\n..\n":  `robots.map_size GotHeight="1" GotWidth="2" Height="2" Width="2"`,
		"type octile\nheight 2\nwidth 2\nmap\n":      `robots.map_size GotHeight="0" GotWidth="0" Height="2" Width="2"`,
		"type octile\nheight 1\nwidth 2\nmap\n.*\n":  `robots.bad_map_mark Line="5" Mark="*" Row="1"`,
	} {
		if _, err := Read([]byte(text)); refusal(err) != want {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte("R.#\n.*.\n"))
	f.Add([]byte("type octile\nheight 2\nwidth 3\nmap\n.@.\nT..\n"))
	f.Add([]byte("\xff\xfeR\x00*"))
	f.Fuzz(func(t *testing.T, data []byte) {
		board, err := Read(data)
		if err != nil {
			if refusal(err) == "" {
				t.Fatalf("not a refusal: %v", err)
			}
			return
		}
		if again := must(Read([]byte(board.String()))); again != board {
			t.Fatalf("%s reads back as %s", board, again)
		}
		if _, err := (Recipe{Layout: board}).Draw(1); err != nil && refusal(err) == "" {
			t.Fatalf("not a refusal: %v", err)
		}
	})
}
