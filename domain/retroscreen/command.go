package retroscreen

import (
	"cmp"
	"image"
	"strconv"
	"strings"
	"unicode"

	"github.com/grilla/grilla/domain"
)

// Command is the first word of a line, in lower case.
type Command string

// parameter is a kind of argument.
type parameter int

const (
	usedSymbol parameter = iota
	freeSymbol
	endSymbol // a used symbol, or [freeEnd]
	number
	size
	steps
	commandName
	styleName
	words      // the rest of the line
	morePoints // the rest of the line, as pairs of numbers
)

// autoSymbol stands for a free symbol that is picked when the command runs, so that two people cannot pick the same.
const autoSymbol = "auto"

// freeEnd stands for the end of a path that follows no figure.
const freeEnd = "-"

// syntax is what a command takes, and what it does.
type syntax struct {
	name       Command
	parameters []parameter
	optional   int                     // how many of the last parameters may be left out, together
	edit       func(*edit, call) error // nil for a command that is not a change of the screen
}

var placed = []parameter{freeSymbol, number, number, size, size}

// grammar is in the order of help.
var grammar = []*syntax{
	{"new", placed, 0, (*edit).rectangle},
	{"delete", []parameter{usedSymbol}, 0, (*edit).delete},
	{"move", []parameter{usedSymbol, number, number}, 0, (*edit).move},
	{"combine", nil, 0, (*edit).combine},
	{"delete_rect", placed[1:], 0, (*edit).erase},
	{"frame", placed, 0, (*edit).frame},
	{"line", []parameter{freeSymbol, number, number, number, number}, 0, (*edit).line},
	{"dots", []parameter{freeSymbol, number, number, morePoints}, 1, (*edit).dots},
	{"text", []parameter{freeSymbol, number, number, words}, 0, (*edit).text},
	{"box", []parameter{freeSymbol, number, number, size, size, words}, 1, (*edit).box},
	{"arrow", []parameter{freeSymbol, usedSymbol, usedSymbol, words}, 1, (*edit).arrow},
	{"label", []parameter{usedSymbol, words}, 1, (*edit).label},
	{"align", []parameter{usedSymbol, number, number}, 2, (*edit).align},
	{"style", []parameter{usedSymbol, styleName}, 0, (*edit).restyle},
	{"path", []parameter{freeSymbol, endSymbol, endSymbol, morePoints}, 0, (*edit).path},
	{"pixels", []parameter{freeSymbol, morePoints}, 0, (*edit).pixels},
	{"patch", []parameter{usedSymbol, number, number, size, size, words}, 1, (*edit).patch},
	{"resize", []parameter{usedSymbol, size, size}, 0, (*edit).resize},
	{"copy", []parameter{usedSymbol, freeSymbol, number, number}, 2, (*edit).copy},
	{"raise", []parameter{usedSymbol, steps}, 1, (*edit).raise},
	{"lower", []parameter{usedSymbol, steps}, 1, (*edit).lower},
	{"screen", []parameter{size, size}, 0, (*edit).resizeScreen},
	{"clear", nil, 0, (*edit).clear},
	{"undo", nil, 0, nil},
	{"redo", nil, 0, nil},
	{"list", nil, 0, nil},
	{"help", []parameter{commandName}, 1, nil},
	{"exit", nil, 0, nil},
}

// looseArrow is the form of arrow whose symbol is followed by four numbers.
var looseArrow = &syntax{"arrow", []parameter{freeSymbol, number, number, number, number, words}, 1, (*edit).looseArrow}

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
	given   int     // how many arguments
	symbols [3]byte // 0 for [autoSymbol]
	numbers [4]int
	more    []int // of morePoints
	words   string
	style   style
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
		switch p {
		case usedSymbol, freeSymbol:
			text, symbols = append(text, ' ', symbols[0]), symbols[1:]
		case endSymbol:
			text, symbols = append(text, ' ', cmp.Or(symbols[0], Empty)), symbols[1:]
		case styleName:
			text = append(text, " "+styles[c.style].name...)
		case words:
			text = append(text, " "+c.words...)
		case morePoints:
			text = appendNumbers(text, c.more...)
		default:
			text, numbers = appendNumbers(text, numbers[0]), numbers[1:]
		}
	}
	return string(text)
}

func appendNumbers(text []byte, numbers ...int) []byte {
	for _, n := range numbers {
		text = strconv.AppendInt(append(text, ' '), int64(n), 10)
	}
	return text
}

// cutWord splits text, which does not start with a space, before its second word.
func cutWord(text string) (word, rest string) {
	if i := strings.IndexFunc(text, unicode.IsSpace); i >= 0 {
		return text[:i], strings.TrimLeftFunc(text[i:], unicode.IsSpace)
	}
	return text, ""
}

func parse(line string) (call, error) {
	name, rest := cutWord(strings.TrimSpace(line))
	if name == "" || name[0] == '#' {
		return call{}, nil
	}
	c := call{syntax: lookUp(name)}
	if c.syntax == nil {
		return call{}, unknown(name)
	}
	if c.is("arrow") && hasPoints(rest) {
		c.syntax = looseArrow
	}
	arguments := make([]string, 0, 6) // as many as the longest command has
	for ; rest != "" && c.given < len(c.parameters); c.given++ {
		argument := rest
		if p := c.parameters[c.given]; p == words || p == morePoints {
			rest = ""
		} else {
			argument, rest = cutWord(rest)
		}
		arguments = append(arguments, argument)
	}
	if rest != "" || c.given != len(c.parameters) && c.given != len(c.parameters)-c.optional {
		return call{}, c.misused()
	}
	err := c.read(arguments)
	if err != nil {
		return call{}, err
	}
	return c, nil
}

// hasPoints reports whether the first of some arguments is followed by four numbers.
func hasPoints(arguments string) bool {
	_, rest := cutWord(arguments)
	for range 4 {
		var word string
		if word, rest = cutWord(rest); word == "" || strings.Trim(word[:1], "+-0123456789")+strings.Trim(word[1:], "0123456789") != "" {
			return false
		}
	}
	return true
}

func (c *call) misused() error {
	return domain.Refuse("retroscreen.wrong_arguments", "Cause", c.name.Usage())
}

func (c *call) refuse(key, word string) error {
	return domain.Refuse(key, "Word", excerpt(word), "Max", maxNumber, "Cause", c.name.Usage())
}

func (c *call) read(arguments []string) (err error) {
	var symbols, numbers int
	for i, word := range arguments {
		switch p := c.parameters[i]; p {
		case usedSymbol, freeSymbol, endSymbol:
			if len(word) == 1 && isSymbol(word[0]) {
				c.symbols[symbols] = word[0]
			} else if p == usedSymbol || !strings.EqualFold(word, map[parameter]string{freeSymbol: autoSymbol, endSymbol: freeEnd}[p]) {
				err = c.refuse("retroscreen.not_a_symbol", word)
			}
			symbols++
		case number, size, steps:
			c.numbers[numbers], err = c.readNumber(p, word)
			numbers++
		case morePoints:
			err = c.readPoints(word)
		case words:
			c.words = word
		case styleName:
			c.style, err = styleNamed(word)
		case commandName:
			topic := lookUp(word)
			if topic == nil {
				return unknown(word)
			}
			c.topic = topic.name
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *call) readNumber(p parameter, word string) (int, error) {
	n, err := strconv.Atoi(word)
	switch {
	case err == nil && word[0] == '+':
		return 0, c.refuse("retroscreen.plus_sign", word)
	case err != nil || len(strings.TrimPrefix(word, "-")) > len("9999"):
		return 0, c.refuse("retroscreen.not_a_number", word)
	case p == size && n < 1:
		return 0, c.refuse("retroscreen.size_too_small", word)
	case p == steps && n < 1:
		return 0, c.refuse("retroscreen.steps_too_few", word)
	}
	return n, nil
}

func (c *call) readPoints(text string) error {
	for word := range strings.FieldsSeq(text) {
		n, err := c.readNumber(number, word)
		if err != nil {
			return err
		}
		if c.more = append(c.more, n); len(c.more) > 4*maxPieces || len(c.more) >= 2*maxPieces && !c.is("pixels") {
			return tooManyPieces()
		}
	}
	if len(c.more)%2 != 0 {
		return c.misused()
	}
	return nil
}

func isSymbol(c byte) bool { return c > ' ' && c <= '~' && c != Empty }
