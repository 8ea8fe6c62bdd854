package retroscreen

import (
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/grilla/grilla/domain"
)

// Command is the first word of a line, in lower case.
type Command string

// parameter is a kind of argument.
type parameter int

const (
	usedSymbol parameter = iota
	freeSymbol
	anchorOrPoint // an end of a connector
	number
	size
	steps
	commandName
	styleName
	strokeName
	headsName
	words       // the rest of the line
	moreSymbols // the rest of the line, as used symbols
	morePoints  // the rest of the line, as pairs of numbers
)

var strokeNames = []string{"solid", "dashed"}

// choices returns the words that a parameter is one of, if it is such.
func (p parameter) choices() []string {
	switch p {
	case styleName:
		return styleNames()
	case strokeName:
		return strokeNames
	case headsName:
		return headNames
	}
	return nil
}

// syntax is what a command takes, and what it does.
type syntax struct {
	name       Command
	parameters []parameter
	optional   int  // how many of the last parameters may be left out, together
	draws      kind // what its new figure is
	// edit is nil for a command that is not a change of the screen. Stored events rest on it, so what it does can never change.
	edit func(*edit, call) error
	// plan is the part that a later release may do better. It runs when the command is typed, and writes down what it decides: see [edit.then].
	plan func(*edit, call) error
}

type takes = []parameter

var placed = takes{freeSymbol, number, number, size, size}

// grammar is in the order of help. It is filled in init, as plans run commands, and so refer to it.
var grammar []*syntax

func init() {
	grammar = []*syntax{
		{name: "new", parameters: placed, draws: rectangleKind, edit: (*edit).sized},
		{name: "delete", parameters: takes{usedSymbol}, edit: (*edit).delete},
		{name: "move", parameters: takes{usedSymbol, number, number}, edit: (*edit).move},
		{name: "combine", edit: (*edit).combine},
		{name: "delete_rect", parameters: placed[1:], edit: (*edit).erase},
		{name: "frame", parameters: placed, draws: frameKind, edit: (*edit).sized},
		{name: "line", parameters: takes{freeSymbol, number, number, number, number}, edit: (*edit).line},
		{name: "dots", parameters: takes{freeSymbol, number, number, morePoints}, optional: 1, edit: (*edit).dots},
		{name: "text", parameters: takes{freeSymbol, number, number, words}, draws: textKind, edit: (*edit).text},
		{name: "box", parameters: takes{freeSymbol, number, number, size, size, words}, optional: 1, draws: boxKind, edit: (*edit).box},
		{name: "arrow", parameters: takes{freeSymbol, anchorOrPoint, anchorOrPoint, words}, optional: 1, draws: arrowKind, edit: (*edit).arrow},
		{name: "lifeline", parameters: takes{freeSymbol, anchorOrPoint, size}, draws: lifelineKind, edit: (*edit).lifeline, plan: (*edit).fit},
		{name: "label", parameters: takes{usedSymbol, words}, optional: 1, edit: (*edit).label},
		{name: "title", parameters: takes{usedSymbol, words}, optional: 1, edit: (*edit).title, plan: (*edit).fitTitle},
		{name: "align", parameters: takes{usedSymbol, number, number}, optional: 2, edit: (*edit).align},
		{name: "style", parameters: takes{usedSymbol, styleName}, edit: (*edit).restyle},
		{name: "stroke", parameters: takes{usedSymbol, strokeName}, edit: (*edit).restroke},
		{name: "heads", parameters: takes{usedSymbol, headsName}, edit: (*edit).setHeads},
		{name: "ends", parameters: takes{usedSymbol, anchorOrPoint, anchorOrPoint}, edit: (*edit).setEnds},
		{name: "via", parameters: takes{usedSymbol, morePoints}, optional: 1, edit: (*edit).setVia},
		{name: "carry", parameters: takes{usedSymbol, number, number, moreSymbols}, optional: 1, edit: (*edit).exists, plan: (*edit).carry},
		{name: "fit", parameters: takes{usedSymbol}, edit: (*edit).exists, plan: (*edit).fit},
		{name: "resize", parameters: takes{usedSymbol, size, size}, edit: (*edit).resize},
		{name: "copy", parameters: takes{usedSymbol, freeSymbol, number, number}, optional: 2, edit: (*edit).copy},
		{name: "raise", parameters: takes{usedSymbol, steps}, optional: 1, edit: (*edit).raise},
		{name: "lower", parameters: takes{usedSymbol, steps}, optional: 1, edit: (*edit).lower},
		{name: "screen", parameters: takes{size, size}, edit: (*edit).resizeScreen},
		{name: "prefix", parameters: takes{words}, optional: 1, edit: (*edit).setPrefix},
		{name: "path", parameters: takes{freeSymbol, anchorOrPoint, anchorOrPoint, morePoints}, draws: arrowKind, edit: (*edit).path},
		{name: "ink", parameters: takes{usedSymbol, words}, optional: 1, edit: (*edit).setInk},
		{name: "pixels", parameters: takes{freeSymbol, morePoints}, edit: (*edit).pixels},
		{name: "patch", parameters: takes{usedSymbol, number, number, size, size, words}, optional: 1, edit: (*edit).patch},
		{name: "clear", edit: (*edit).clear},
		{name: "undo"},
		{name: "redo"},
		{name: "list"},
		{name: "help", parameters: takes{commandName}, optional: 1},
		{name: "exit"},
	}
}

// looseArrow is the form of arrow whose symbol is followed by four numbers.
var looseArrow = &syntax{
	name: "arrow", parameters: takes{freeSymbol, number, number, number, number, words}, optional: 1, draws: arrowKind, edit: (*edit).looseArrow,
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
	given   int          // how many arguments
	ends    [3]reference // the figures that it names, which are its first arguments
	numbers [4]int
	more    []int       // of morePoints
	others  []reference // of moreSymbols
	words   string
	choice  int     // among its parameter's choices
	topic   Command // of help
}

// reference is a figure as a command names it, or a point in its place. It is empty for [autoSymbol] and [freeEnd].
type reference struct {
	anchor
	id      string
	isPoint bool
	at      image.Point
}

func (r reference) String() string {
	switch {
	case r.isPoint:
		return strconv.Itoa(r.at.X) + "," + strconv.Itoa(r.at.Y)
	case r.name == "":
		return freeEnd
	}
	return r.anchor.String()
}

func (c call) is(name Command) bool { return c.syntax != nil && c.name == name }

// isNew reports whether one of the call's ends is the symbol of a new figure.
func (c call) isNew(end int) bool { return end < c.given && c.parameters[end] == freeSymbol }

func (c call) symbol() string { return c.ends[0].name }

// identity is that of the call's new figure, which gets its ID when it is added.
func (c call) identity() identity { return identity{symbol: c.symbol()} }

func (c call) point(first int) image.Point { return image.Pt(c.numbers[first], c.numbers[first+1]) }

func (c call) points() (points []image.Point) {
	for xy := range slices.Chunk(c.more, 2) {
		points = append(points, image.Pt(xy[0], xy[1]))
	}
	return points
}

func (c call) box() image.Rectangle {
	return image.Rectangle{Min: c.point(0), Max: c.point(0).Add(c.point(2))}
}

// String spells a call that edits the screen the one way in which it is stored.
func (c call) String() string {
	text := append(make([]byte, 0, 40), c.name...)
	numbers := c.numbers[:]
	for i, p := range c.parameters[:c.given] {
		switch p {
		case usedSymbol, freeSymbol, anchorOrPoint:
			text = append(append(text, ' '), c.ends[i].String()...)
		case styleName, strokeName, headsName:
			text = append(text, " "+p.choices()[c.choice]...)
		case words:
			text = append(text, " "+c.words...)
		case moreSymbols:
			for _, other := range c.others {
				text = append(text, " "+other.name...)
			}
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
