package retroscreen

import (
	"cmp"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/plaintext"
)

// Command is the first word of a line, in lower case.
type Command string

// parameter is a kind of argument.
type parameter int

const (
	usedSymbol parameter = iota
	freeSymbol
	number
	size
	steps
	commandName
)

// syntax is what a command takes, and what it does.
type syntax struct {
	name       Command
	parameters []parameter
	optional   int                     // how many of the last parameters may be left out, together
	edit       func(*edit, call) error // nil for a command that is not a change of the screen
}

var box = []parameter{freeSymbol, number, number, size, size}

// grammar is in the order of help.
var grammar = []*syntax{
	{"new", box, 0, (*edit).rectangle},
	{"delete", []parameter{usedSymbol}, 0, (*edit).delete},
	{"move", []parameter{usedSymbol, number, number}, 0, (*edit).move},
	{"combine", nil, 0, (*edit).combine},
	{"delete_rect", box[1:], 0, (*edit).erase},
	{"frame", box, 0, (*edit).frame},
	{"line", []parameter{freeSymbol, number, number, number, number}, 0, (*edit).line},
	{"copy", []parameter{usedSymbol, freeSymbol, number, number}, 2, (*edit).copy},
	{"raise", []parameter{usedSymbol, steps}, 1, (*edit).raise},
	{"lower", []parameter{usedSymbol, steps}, 1, (*edit).lower},
	{"clear", nil, 0, (*edit).clear},
	{"undo", nil, 0, nil},
	{"redo", nil, 0, nil},
	{"list", nil, 0, nil},
	{"help", []parameter{commandName}, 1, nil},
	{"exit", nil, 0, nil},
}

// Commands returns every command, in the order in which help lists them.
func Commands() []Command {
	names := make([]Command, len(grammar))
	for i, s := range grammar {
		names[i] = s.name
	}
	return names
}

// Usage returns the command with its parameters, such as "move SYMBOL DX DY".
func (c Command) Usage() domain.Message { return domain.Say("retroscreen.usage_" + string(c)) }

// About returns a sentence on what the command does.
func (c Command) About() domain.Message { return domain.Say("retroscreen.about_" + string(c)) }

// lookUp returns the syntax of the command that word names in any letter case, or nil.
func lookUp(word string) *syntax {
	for _, s := range grammar {
		if len(word) == len(s.name) && strings.EqualFold(word, string(s.name)) {
			return s
		}
	}
	return nil
}

// call is a command with its arguments. The zero value is a blank line or a comment.
type call struct {
	*syntax
	given   int // how many arguments
	symbols [2]byte
	numbers [4]int
	topic   Command // of help
}

func (c call) is(name Command) bool { return c.syntax != nil && c.name == name }

func (c call) point(first int) image.Point { return image.Pt(c.numbers[first], c.numbers[first+1]) }

func (c call) box() image.Rectangle {
	return image.Rectangle{Min: c.point(0), Max: c.point(0).Add(c.point(2))}
}

// String spells a call that edits the screen the one way in which it is stored.
func (c call) String() string {
	text := append(make([]byte, 0, 40), c.name...)
	symbols, numbers := c.symbols[:], c.numbers[:]
	for _, p := range c.parameters[:c.given] {
		text = append(text, ' ')
		if p == usedSymbol || p == freeSymbol {
			text, symbols = append(text, symbols[0]), symbols[1:]
		} else {
			text, numbers = strconv.AppendInt(text, int64(numbers[0]), 10), numbers[1:]
		}
	}
	return string(text)
}

func parse(line string) (call, error) {
	words := make([]string, 0, 7) // one more than the longest command has
	for word := range strings.FieldsSeq(line) {
		if words = append(words, word); len(words) == cap(words) {
			break
		}
	}
	if len(words) == 0 || words[0][0] == '#' {
		return call{}, nil
	}
	c := call{syntax: lookUp(words[0]), given: len(words) - 1}
	if c.syntax == nil {
		return call{}, unknown(words[0])
	}
	if c.given != len(c.parameters) && c.given != len(c.parameters)-c.optional {
		return call{}, domain.Refuse("retroscreen.wrong_arguments", "Cause", c.name.Usage())
	}
	symbols, numbers := c.symbols[:0], c.numbers[:0]
	for i, word := range words[1:] {
		n, fault := c.parameters[i].read(word)
		if fault != "" {
			return call{}, domain.Refuse(fault, "Word", excerpt(word), "Max", maxNumber, "Cause", c.name.Usage())
		}
		switch c.parameters[i] {
		case usedSymbol, freeSymbol:
			symbols = append(symbols, word[0])
		case number, size, steps:
			numbers = append(numbers, n)
		case commandName:
			topic := lookUp(word)
			if topic == nil {
				return call{}, unknown(word)
			}
			c.topic = topic.name
		}
	}
	return c, nil
}

// read returns the number that word is, if p takes one, or the key of what is wrong with it.
func (p parameter) read(word string) (n int, fault string) {
	switch p {
	case commandName:
		return 0, ""
	case usedSymbol, freeSymbol:
		if len(word) != 1 || !isSymbol(word[0]) {
			return 0, "retroscreen.not_a_symbol"
		}
		return 0, ""
	}
	n, err := strconv.Atoi(word)
	switch digits := strings.TrimPrefix(word, "-"); {
	case err != nil || word[0] == '+' || len(digits) > len("9999"):
		return 0, "retroscreen.not_a_number"
	case p == size && n < 1:
		return 0, "retroscreen.size_too_small"
	case p == steps && n < 1:
		return 0, "retroscreen.steps_too_few"
	}
	return n, ""
}

func isSymbol(c byte) bool { return c > ' ' && c <= '~' && c != Empty }

// excerpt makes a typed word short and plain enough to be quoted in a message.
func excerpt(word string) string {
	return strings.Map(func(r rune) rune {
		if !strconv.IsPrint(r) {
			return '\uFFFD'
		}
		return r
	}, plaintext.Shorten(word, 24))
}

func unknown(word string) error {
	word = excerpt(word)
	return domain.Refuse("retroscreen.unknown_command", "Word", word, "Nearest", nearest(strings.ToLower(word)))
}

// synonyms are words that other tools have for a command, and that spelling would not lead to.
var synonyms = map[string]Command{
	"?": "help", "ayuda": "help", "quit": "exit", "q": "exit", "salir": "exit", "ls": "list", "cls": "clear", "reset": "clear",
	"draw": "new", "rect": "new", "add": "new", "box": "frame", "erase": "delete_rect", "rm": "delete", "remove": "delete",
	"borrar": "delete", "merge": "combine",
}

// nearest returns the command that word most likely stands for: one that it
// abbreviates, or else the one that takes the fewest slips to type as word.
func nearest(word string) Command {
	if command, ok := synonyms[word]; ok {
		return command
	}
	distance := func(c Command) int {
		if strings.HasPrefix(string(c), word) {
			return 0
		}
		return slips(word, string(c))
	}
	return slices.MinFunc(Commands(), func(a, b Command) int { return cmp.Compare(distance(a), distance(b)) })
}

// slips counts the letters to add, drop, change or swap with a neighbour to turn a into b.
func slips(a, b string) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			switch {
			case i == 0 || j == 0:
				d[i][j] = i + j
			case a[i-1] == b[j-1]:
				d[i][j] = d[i-1][j-1]
			default:
				d[i][j] = 1 + min(d[i-1][j], d[i][j-1], d[i-1][j-1])
				if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
					d[i][j] = min(d[i][j], 1+d[i-2][j-2])
				}
			}
		}
	}
	return d[len(a)][len(b)]
}
