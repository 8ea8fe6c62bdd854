package robots

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/plaintext"
)

// Read reads a board from a file in the text format, or the walls of one from
// a MovingAI map. It takes UTF-8, or UTF-16 with its byte order mark, and any
// line ending. It does not validate the board. A refusal of a row also has the file's "Line".
func Read(data []byte) (Board, error) {
	var lines []string
	var numbers []int
	number := 0
	for line := range strings.SplitSeq(lineEndings.Replace(plaintext.Decode(data)), "\n") {
		number++
		if line = strings.TrimFunc(line, isPadding); line != "" {
			lines, numbers = append(lines, line), append(numbers, number)
		}
	}
	board, err := readLines(lines)
	if reason, _ := domain.Reason(err); reason.Args["Row"] != "" {
		row, _ := strconv.Atoi(reason.Args["Row"])
		if isMapHeader(lines[0]) {
			row += slices.IndexFunc(lines, func(line string) bool { return !isMapHeader(line) }) + 1
		}
		reason.Args["Line"] = strconv.Itoa(numbers[row-1])
	}
	return board, err
}

var lineEndings = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func readLines(lines []string) (Board, error) {
	if len(lines) > 0 && isMapHeader(lines[0]) {
		return readMap(lines)
	}
	if len(lines) > 0 && isScenario(lines[0]) {
		return Board{}, domain.Refuse("robots.scenario")
	}
	return ParseBoard(lines...)
}

// isPadding also covers the end-of-file mark of DOS.
func isPadding(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' || r == '\x1a' }

// ParseBoard reads rows of ".", "*", "R" and "#". It does not validate the board.
func ParseBoard(rows ...string) (Board, error) { return textFormat.parse(rows) }

// A format is a way to write cells.
type format struct {
	cells   map[rune]Cell
	badMark string // the key of the refusal for any other mark
}

var (
	textFormat = format{map[rune]Cell{'.': Clean, '*': Dirt, 'R': Robot, 'r': Robot, '#': Wall}, "robots.bad_mark"}
	// Ground, swamp and a warehouse's stations (S and E) can be walked on; what is out of bounds, trees and water cannot.
	mapFormat = format{map[rune]Cell{'.': Clean, 'G': Clean, 'S': Clean, 'E': Clean, '@': Wall, 'O': Wall, 'T': Wall, 'W': Wall}, "robots.bad_map_mark"}
)

func (f format) parse(rows []string) (Board, error) {
	if len(rows) == 0 {
		return Board{}, domain.Refuse("robots.empty_board")
	}
	width := utf8.RuneCountInString(rows[0])
	var cells []byte
	for y, row := range rows {
		for _, mark := range row {
			cell, ok := f.cells[mark]
			if !ok {
				return Board{}, domain.Refuse(f.badMark, "Row", y+1, "Mark", visible(mark))
			}
			cells = append(cells, byte(cell))
		}
		if len(row) != width {
			return Board{}, domain.Refuse("robots.ragged_board", "Row", y+1, "Count", len(row), "Want", width)
		}
	}
	if err := checkSize(width, len(rows)); err != nil {
		return Board{}, err
	}
	return Board{width, string(cells)}, nil
}

func checkSize(width, height int) error {
	if min(width, height) < 1 || width > MaxCells/height {
		return domain.Refuse("robots.cells", "Width", width, "Height", height, "Max", MaxCells)
	}
	return nil
}

func visible(mark rune) string {
	if unicode.IsPrint(mark) {
		return string(mark)
	}
	return fmt.Sprintf("%U", mark)
}

func isMapHeader(line string) bool {
	name, _ := mapField(line)
	return name == "type" || name == "height" || name == "width"
}

// isScenario knows a MovingAI .scen file by its heading or, where that is left out, by a task, which names its map.
func isScenario(line string) bool {
	name, value := mapField(line)
	return name == "version" || strings.Contains(value, ".map ")
}

func mapField(line string) (name, value string) {
	name, value, _ = strings.Cut(strings.Join(strings.Fields(strings.ToLower(line)), " "), " ")
	return name, value
}

func readMap(lines []string) (Board, error) {
	header := map[string]string{}
	for ; len(lines) > 0 && isMapHeader(lines[0]); lines = lines[1:] {
		name, value := mapField(lines[0])
		header[name] = value
	}
	width, badWidth := strconv.Atoi(header["width"])
	height, badHeight := strconv.Atoi(header["height"])
	if badWidth != nil || badHeight != nil || len(lines) == 0 || !strings.EqualFold(lines[0], "map") {
		return Board{}, domain.Refuse("robots.bad_map_header")
	}
	if err := checkSize(width, height); err != nil {
		return Board{}, err
	}
	var board Board
	var err error
	if rows := lines[1:]; len(rows) > 0 {
		board, err = mapFormat.parse(rows)
	}
	if err == nil && (board.Width() != width || board.Height() != height) {
		return Board{}, domain.Refuse("robots.map_size", "Width", width, "Height", height, "GotWidth", board.Width(), "GotHeight", board.Height())
	}
	return board, err
}

// MovingAI returns the board as a MovingAI map, which holds the walls alone.
func (b Board) MovingAI() string {
	marks := strings.NewReplacer(string(Wall), "@", string(Dirt), ".", string(Robot), ".")
	return fmt.Sprintf("type octile\nheight %d\nwidth %d\nmap\n%s", b.Height(), b.Width(), marks.Replace(b.String()))
}
