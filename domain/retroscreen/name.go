package retroscreen

import (
	"fmt"
	"hash/fnv"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/grilla/grilla/domain"
)

const (
	// autoSymbol stands for a free symbol that is picked when the command runs, so that two people cannot pick the same.
	autoSymbol = "auto"
	// newestSymbol stands for the figure that was drawn last, unless a figure has that name.
	newestSymbol = "it"
	// freeEnd stands for the end of a connector that is where it is, and follows nothing new.
	freeEnd = "-"
	// maxName is the characters of the longest name.
	maxName = 32
)

// symbolOrder has every symbol, those that make good figures first.
const symbolOrder = `xo#*+@%=&$~abcdefghijklmnpqrstuvwyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789?!/\|<>()[]{}^:;_.,"'` + "`"

// letterOrder is for figures that do not show their symbol. It leaves x and o to those that do.
const letterOrder = "abcdefghijklmnpqrstuvwyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

// identity is how commands tell a figure from the others.
type identity struct {
	symbol string
	id     uint32
}

// ID tells the figure from any that had its symbol before it, or will after it. A command that
// names it as SYMBOL@ID is refused once it has gone. Changing the figure does not change its ID.
//
// A command that draws auto@ID chooses the ID, and later ones can name the figure so before they know its symbol.
func (f *Figure) ID() string { return strconv.FormatUint(uint64(f.id), 36) }

// newID depends only on the events so far. It has the figure in it as well as the
// count, as a count comes round again when a step is undone and another is taken.
func newID(made int, f *Figure) uint32 {
	hash, bounds := fnv.New32a(), f.Bounds()
	_, _ = hash.Write(appendNumbers([]byte(f.words), made, int(f.kind), bounds.Min.X, bounds.Min.Y, bounds.Max.X, bounds.Max.Y)) // a hash takes every write
	return hash.Sum32()
}

// mark returns the character that a pixel shows for the figure's symbol.
func (f *Figure) mark() string {
	if f.symbol[0] >= utf8.RuneSelf {
		return "#"
	}
	return f.symbol[:1]
}

func isSymbol(word string) bool {
	return len(word) == 1 && word[0] > ' ' && word[0] <= '~' && word[0] != Empty
}

// isName reports whether a word is a letter, followed by more letters, digits or underscores.
func isName(word string) bool {
	first, size := utf8.DecodeRuneInString(word)
	return unicode.IsLetter(first) && len(word) > size && utf8.RuneCountInString(word) <= maxName && !strings.EqualFold(word, autoSymbol) &&
		!strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' })
}

// FreeSymbols returns the symbols of one character that no figure has, in the order in which to offer them.
func (s Screen) FreeSymbols() string { return s.freeOf(symbolOrder) }

func (s Screen) freeOf(symbols string) string {
	var used [utf8.RuneSelf]bool
	for _, f := range s.figures {
		if len(f.symbol) == 1 {
			used[f.symbol[0]] = true
		}
	}
	return strings.Map(func(r rune) rune {
		if used[r] {
			return -1
		}
		return r
	}, symbols)
}

// freeName returns the best symbol that is free for a new figure, or "" if none is.
func (s Screen) freeName(k kind) string {
	if kinds[k].traits&worded == 0 {
		free := s.FreeSymbols()
		return free[:min(len(free), 1)]
	}
	if free := s.freeOf(letterOrder); free != "" {
		return free[:1]
	}
	for n := len(s.figures) + 1; ; n++ {
		if name := fmt.Sprint(kinds[k].name, n); s.depth(name) < 0 {
			return name
		}
	}
}

// settleNames replaces auto, it and SYMBOL@ID with the symbols that they stand for.
func (s Screen) settleNames(c *call) error {
	for i := range c.ends {
		end := &c.ends[i]
		if !c.isNew(i) {
			if err := s.settleUsed(end); err != nil {
				return err
			}
		} else if original := s.figure(c.symbol()); end.name == "" && i > 0 && original != nil {
			end.name = s.freeName(original.kind)
		} else if end.name == "" {
			end.name = s.freeName(c.draws)
		}
	}
	for i := range c.others {
		if err := s.settleUsed(&c.others[i]); err != nil {
			return err
		}
	}
	return nil
}

func (s Screen) settleUsed(r *reference) error {
	if r.name == newestSymbol && s.depth(r.name) < 0 && s.newest != "" {
		r.name = s.newest
	}
	if r.id == "" {
		return nil
	}
	id, _ := parseID(r.id)
	i := slices.IndexFunc(s.figures, func(f *Figure) bool { return f.id == id && (f.symbol == r.name || r.name == autoSymbol) })
	if i < 0 {
		return domain.Refuse(figureGone)
	}
	r.name = s.figures[i].symbol
	return nil
}

// figureGone is the key of the refusal of a command that names a figure by an ID that none has.
const figureGone = "retroscreen.figure_gone"

func parseID(text string) (id uint32, ok bool) {
	n, err := strconv.ParseUint(text, 36, 32)
	return uint32(n), err == nil
}

// identify gives the figure that was just drawn the ID that its command asked for.
func (e *edit) identify(text string) error {
	id, ok := parseID(text)
	depth := e.depth(e.newest)
	if !ok || depth < 0 {
		return fmt.Errorf("retroscreen: no new figure can take the ID %q", excerpt(text))
	}
	f := *e.figures[depth]
	f.id = id
	e.figures[depth] = &f
	return nil
}
