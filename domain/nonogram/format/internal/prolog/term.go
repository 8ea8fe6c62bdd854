// Package prolog reads Prolog as data: atoms, variables, numbers, strings, lists
// and compound terms. It knows no operators and runs nothing.
package prolog

import (
	"strings"

	"github.com/grilla/grilla/domain"
)

// Place is a position in a text. Both its numbers count from 1.
type Place struct{ Line, Column int }

// Refuse returns a refusal that gives the place and then the cause.
func (p Place) Refuse(cause domain.Message) error {
	return domain.Refuse("format.at_place", "Line", p.Line, "Column", p.Column, "Cause", cause)
}

// Kind tells the sorts of term apart.
type Kind uint8

// The kinds of term. A list with a tail, [A|B], is the Compound '[|]'(A, B).
const (
	Atom Kind = iota
	Variable
	Number
	String
	List
	Compound
)

// Term is a piece of Prolog data.
type Term struct {
	Kind Kind
	Text string // a name, digits, or what stands between the quotes
	Args []Term // a list's items, or a compound's arguments
	Place
}

// String writes the term as Prolog's top level does.
func (t Term) String() string {
	var b strings.Builder
	t.write(&b)
	return b.String()
}

func (t Term) write(b *strings.Builder) {
	switch {
	case t.Kind == List:
		t.writeArgs(b, "[", "]")
	case t.Kind == Compound:
		t.writeArgs(b, t.Text+"(", ")")
	case t.Kind == String:
		b.WriteString(`"` + t.Text + `"`)
	case t.Kind == Atom && needsQuotes(t.Text):
		b.WriteString("'" + t.Text + "'")
	default:
		b.WriteString(t.Text)
	}
}

func (t Term) writeArgs(b *strings.Builder, before, after string) {
	b.WriteString(before)
	for i, arg := range t.Args {
		if i > 0 {
			b.WriteString(", ")
		}
		arg.write(b)
	}
	b.WriteString(after)
}

func needsQuotes(atom string) bool {
	s := scanner{rest: atom}
	bare := s.next()
	return bare.text != atom || bare.kind != name && bare.kind != symbol
}
