package retroscreen

import (
	"cmp"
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
			c.Choices = s.choices(command, command.parameters[len(before)-1], word)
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

func (s Screen) choices(command *syntax, p parameter, word string) (choices []string) {
	switch p {
	case commandName:
		return commandsFrom(word)
	case styleName, strokeName, headsName:
		return slices.DeleteFunc(slices.Clone(p.choices()), func(name string) bool { return !strings.HasPrefix(name, strings.ToLower(word)) })
	case usedSymbol, anchorOrPoint:
		for _, f := range s.figures {
			if strings.HasPrefix(f.Symbol(), word) {
				choices = append(choices, f.Symbol())
			}
		}
	case freeSymbol:
		if name := cmp.Or(word, s.freeName(command.draws)); name != "" && (word == "" || isSymbol(word)) && s.depth(name) < 0 {
			return []string{name}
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
