package retroscreen

import (
	"slices"
	"strings"
	"unicode"
)

// Completion is the help for a half-typed line.
type Completion struct {
	// Line is the typed text, with its last word completed as far as the choices agree.
	Line string
	// Choices are what the last word may become: commands or symbols.
	Choices []string
	// Command is the one that the line names or can only be about to name; empty if there is none.
	Command Command
}

// symbolOrder has every symbol, those that make good figures first.
const symbolOrder = `xo#*+@%=&$~abcdefghijklmnpqrstuvwyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789?!/\|<>()[]{}^:;_.,"'` + "`"

// handleOrder is for figures that do not show their symbol: letters first, as they read best in a script.
const handleOrder = `abcdefghijklmnpqrstuvwyzABCDEFGHIJKLMNOPQRSTUVWXYZ?!/\|<>()[]{}^:;_.,"'` + "`0123456789~$&=%@+*#ox"

// FreeSymbols returns the symbols that no figure has, in the order in which to offer them.
func (s Screen) FreeSymbols() string { return s.freeFor("new") }

// freeFor returns the symbols that no figure has, the best for a figure that command draws first.
func (s Screen) freeFor(command Command) string {
	order := symbolOrder
	if command.labels() {
		order = handleOrder
	}
	return strings.Map(func(r rune) rune {
		if s.depth(byte(r)) >= 0 {
			return -1
		}
		return r
	}, order)
}

// Complete helps with typed, the part of a line that is before the cursor.
func (s Screen) Complete(typed string) Completion {
	head := strings.TrimRightFunc(typed, func(r rune) bool { return !unicode.IsSpace(r) })
	before, word := strings.Fields(head), typed[len(head):]
	c := Completion{Line: typed}
	following := 0 // how many words can come after this one
	if len(before) == 0 {
		c.Choices = commandsFrom(word)
		if command := lookUp(word); command != nil {
			c.Command = command.name
		}
		if len(c.Choices) == 1 {
			c.Command = Command(c.Choices[0])
			following = len(lookUp(c.Choices[0]).parameters)
		}
	} else if command := lookUp(before[0]); command != nil {
		c.Command = command.name
		if following = len(command.parameters) - len(before); following >= 0 {
			c.Choices = s.choices(command.name, command.parameters[len(before)-1], word)
		}
	}
	if len(c.Choices) > 0 {
		c.Line = head + commonPrefix(c.Choices)
	}
	if len(c.Choices) == 1 && following > 0 {
		c.Line += " "
	}
	return c
}

func (s Screen) choices(command Command, p parameter, word string) (choices []string) {
	switch p {
	case commandName:
		return commandsFrom(word)
	case styleName:
		return slices.DeleteFunc(styleNames(), func(name string) bool { return !strings.HasPrefix(name, strings.ToLower(word)) })
	case usedSymbol:
		for _, f := range s.figures {
			if strings.HasPrefix(f.Symbol(), word) {
				choices = append(choices, f.Symbol())
			}
		}
	case freeSymbol:
		free := s.freeFor(command)
		if i := strings.Index(free, word); i >= 0 && len(word) <= 1 && free != "" {
			return []string{free[i : i+1]}
		}
	}
	return choices
}

func commandsFrom(prefix string) (names []string) {
	for _, command := range grammar {
		if strings.HasPrefix(string(command.name), strings.ToLower(prefix)) {
			names = append(names, string(command.name))
		}
	}
	return names
}

func commonPrefix(words []string) string {
	prefix := words[0]
	for _, word := range words {
		for !strings.HasPrefix(word, prefix) {
			prefix = prefix[:len(prefix)-1]
		}
	}
	return prefix
}
