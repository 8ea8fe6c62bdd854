package retroscreen

import (
	"cmp"
	"image"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/grilla/grilla/domain"
)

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
		if p := c.parameters[c.given]; p == words || p == morePoints || p == moreSymbols {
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
	numbers := 0
	for i, word := range arguments {
		switch p := c.parameters[i]; p {
		case freeSymbol:
			c.ends[i], err = c.readNewSymbol(word)
		case usedSymbol:
			c.ends[i], err = c.readUsedSymbol(word)
		case anchorOrPoint:
			c.ends[i], err = c.readEnd(word)
		case number, size, steps:
			c.numbers[numbers], err = c.readNumber(p, word)
			numbers++
		case moreSymbols:
			err = c.readOthers(word)
		case morePoints:
			err = c.readPoints(word)
		case words:
			c.words = word
		case styleName, strokeName, headsName:
			c.choice, err = c.readChoice(p, word)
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

// readNewSymbol lets copy have a longer name, as only the figure that it copies can tell whether that will do.
func (c *call) readNewSymbol(word string) (r reference, err error) {
	name, id, hasID := cutAfterFirst(word, "@")
	if _, ok := parseID(id); hasID && !ok {
		return r, c.notAName(word)
	}
	named := kinds[c.draws].traits&worded != 0 || c.is("copy") || c.is("pixels")
	switch {
	case strings.EqualFold(name, autoSymbol):
		return reference{id: id}, nil
	case isSymbol(name), named && isName(name):
		return reference{anchor: anchor{name: name}, id: id}, nil
	case named:
		return r, c.notAName(word)
	}
	return r, c.refuse("retroscreen.not_a_symbol", word)
}

func (c *call) notAName(word string) error {
	return domain.Refuse("retroscreen.not_a_name", "Word", excerpt(word), "Max", maxName, "Cause", c.name.Usage())
}

// cutAfterFirst is [strings.Cut] for a word whose first character may be any, as a symbol may.
func cutAfterFirst(word, separator string) (before, after string, found bool) {
	before, after, found = strings.Cut(word[1:], separator)
	return word[:1] + before, after, found
}

func (c *call) readUsedSymbol(word string) (r reference, err error) {
	var guarded bool
	if r.name, r.id, guarded = cutAfterFirst(word, "@"); !isSymbol(r.name) && !isName(r.name) && (!guarded || r.name != autoSymbol) || guarded && r.id == "" {
		err = c.notAName(word)
	}
	return r, err
}

func (c *call) readOthers(text string) error {
	for word := range strings.FieldsSeq(text) {
		other, err := c.readUsedSymbol(word)
		if c.others = append(c.others, other); err != nil || len(c.others) > maxNamed+len(symbolOrder) {
			return cmp.Or(err, c.misused())
		}
	}
	return nil
}

var pointWord = regexp.MustCompile(`^([-+]?\d+),([-+]?\d+)$`)

// readEnd reads X,Y or SYMBOL[:SIDE][:PLACE], or [freeEnd] where the command has another way to know where that is.
func (c *call) readEnd(word string) (reference, error) {
	if word == freeEnd && (c.is("path") || c.is("ends")) {
		return reference{}, nil
	}
	if xy := pointWord.FindStringSubmatch(word); xy != nil && (c.is("arrow") || c.is("ends")) {
		x, errX := c.readNumber(number, xy[1])
		y, errY := c.readNumber(number, xy[2])
		return reference{isPoint: true, at: image.Pt(x, y)}, cmp.Or(errX, errY)
	}
	name, rest, found := cutAfterFirst(word, ":")
	r, err := c.readUsedSymbol(name)
	if !found || err != nil {
		return r, err
	}
	side, place, placed := strings.Cut(rest, ":")
	if i := slices.Index(sideNames, strings.ToLower(side)); i >= 0 {
		r.side = sides[i]
	} else {
		place, placed = rest, true
	}
	if r.placed = placed; placed {
		if r.place, err = c.readNumber(number, place); err != nil || r.place < 0 {
			return r, c.refuse("retroscreen.not_an_anchor", word)
		}
	}
	return r, nil
}

func (c *call) readChoice(p parameter, word string) (int, error) {
	choices := p.choices()
	switch i := slices.Index(choices, strings.ToLower(word)); {
	case i >= 0:
		return i, nil
	case p == styleName:
		return 0, domain.Refuse("retroscreen.unknown_style", "Word", excerpt(word), "Styles", strings.Join(choices, ", "))
	}
	return 0, c.refuse("retroscreen.unknown_choice", word)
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
