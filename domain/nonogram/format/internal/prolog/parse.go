package prolog

import (
	"cmp"
	"iter"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/plaintext"
)

// Bounds on one clause. The largest puzzle is 3 deep and has under 190,000 terms.
const (
	maxDepth = 32
	maxTerms = 300_000
)

var leafKinds = map[tokenKind]Kind{
	name: Atom, symbol: Atom, quotedAtom: Atom, variable: Variable, number: Number, quotedText: String,
}

// Fact is a compound term that stands as a clause.
type Fact struct {
	Term
	Unstopped bool  // its full stop is missing
	Err       error // a syntax error; the Term is then as much as came before it
}

// Facts yields a program's facts in order, broken ones too. It passes over
// directives, rules, and text that is not Prolog.
func Facts(program string) iter.Seq[Fact] {
	return func(yield func(Fact) bool) {
		p := newParser(program)
		for inRule := false; p.token.kind != endOfText; {
			switch {
			case p.token.kind == openComment:
				yield(Fact{Err: p.unexpected(domain.Message{})})
				return
			case p.atCompound() && (!inRule || !p.expectsGoal()):
				inRule = false
				if fact, ok := p.fact(); ok && !yield(fact) {
					return
				}
			default:
				inRule = p.atNeck() || inRule && p.token.kind != fullStop
				p.advance()
			}
		}
	}
}

// Goal reads one term as it is typed at the top level, where "?-" and the full stop are optional.
func Goal(text string) (Term, error) {
	p := newParser(text)
	if p.token.is("?-") {
		p.advance()
	}
	goal, err := p.term(0)
	if err != nil {
		return Term{}, err
	}
	if p.token.kind == fullStop {
		p.advance()
	}
	if p.token.kind != endOfText {
		return Term{}, p.unexpected(domain.Say("format.prolog_after_end", "Found", p.found()))
	}
	return goal, nil
}

type parser struct {
	scanner
	previous, token, ahead token
	terms                  int // in the current clause
	// lostCloser blames the clause's first list that looks as if it should have ended sooner. Such a list takes
	// the bracket of the one around it, so the syntax error itself shows only at the clause's end.
	lostCloser error
}

func newParser(text string) *parser {
	p := &parser{scanner: scanner{rest: text, at: Place{1, 1}}}
	p.advance()
	p.advance()
	return p
}

func (p *parser) advance() { p.previous, p.token, p.ahead = p.token, p.ahead, p.next() }

func (p *parser) atCompound() bool {
	return (p.token.kind == name || p.token.kind == variable || p.token.kind == quotedAtom) && p.ahead.is("(")
}

func (p *parser) atNeck() bool { return p.token.is(":-") || p.token.is("-->") || p.token.is("?-") }

// expectsGoal reports whether a rule's body goes on here. If not, the rule has lost its full stop.
func (p *parser) expectsGoal() bool {
	return p.previous.kind == symbol || p.previous.is(",") || p.previous.is(";") || p.previous.is("(") || p.previous.is("[")
}

// fact reads the compound term that starts here, unless it is the head of a rule.
func (p *parser) fact() (fact Fact, ok bool) {
	p.terms, p.lostCloser = 0, nil
	fact.Term, fact.Err = p.term(0)
	switch {
	case fact.Err != nil || p.token.kind == fullStop:
	case p.atNeck() && p.token.Column > 1: // in the margin, it opens a directive
		return fact, false
	case p.token.kind == endOfText || p.token.Line > p.previous.Line && p.token.kind != punctuation:
		fact.Unstopped = true
	default:
		fact.Err = p.unexpected(domain.Say("format.prolog_after_end", "Found", p.found()))
	}
	return fact, true
}

func (p *parser) term(depth int) (Term, error) {
	t := Term{Text: p.token.text, Place: p.token.Place}
	kind, isLeaf := leafKinds[p.token.kind]
	switch p.terms++; {
	case depth > maxDepth || p.terms > maxTerms:
		return t, t.Refuse(domain.Say("format.too_intricate", "Depth", maxDepth, "Parts", maxTerms))
	case p.token.is("["):
		t.Kind, t.Text = List, ""
		return p.arguments(t, "]", depth)
	case p.atCompound() && depth > 0 && t.Column == 1: // the next clause, after one that was left unfinished
		return t, t.Refuse(domain.Say("format.prolog_unfinished"))
	case p.atCompound():
		t.Kind = Compound
		p.advance()
		return p.arguments(t, ")", depth)
	case isLeaf:
		t.Kind = kind
		p.advance()
		return t, nil
	}
	return t, p.unexpected(domain.Say("format.prolog_want_value", "Found", p.found()))
}

// arguments reads into t from the bracket that is here to its closer.
func (p *parser) arguments(t Term, closer string, depth int) (Term, error) {
	opener := p.token
	if p.advance(); t.Kind == List && p.token.is(closer) {
		p.advance()
		return t, nil
	}
	for {
		before := p.previous
		arg, err := p.term(depth + 1)
		if t.Args = append(t.Args, arg); t.Kind == List && nesting(arg) > nesting(t.Args[0]) {
			p.suspect(opener, before)
		}
		switch {
		case err != nil:
			return t, err
		case p.token.is(closer):
			if t.Kind == List && arg.Kind != List && p.previous.Line == opener.Line && p.token.Line > opener.Line {
				p.suspect(opener, p.previous)
			}
			p.advance()
			return t, nil
		case p.token.is("|") && t.Kind == List:
			t.Kind, t.Text = Compound, "'[|]'"
		case p.token.kind == endOfText || p.token.kind == fullStop || p.token.is(")") || p.token.is("]"):
			return t, cmp.Or(p.lostCloser, p.unexpected(unclosed(opener, closer)))
		case p.token.is("[") && t.Kind == List && arg.Kind != List && p.token.Line > p.previous.Line:
			return t, p.previous.Refuse(unclosed(opener, closer))
		case !p.token.is(","):
			return t, p.unexpected(domain.Say("format.prolog_want_comma", "Closer", closer, "Found", p.found()))
		}
		p.advance()
	}
}

func unclosed(opener token, closer string) domain.Message {
	return domain.Say("format.prolog_unclosed", "Opener", opener.text, "Closer", closer, "Line", opener.Line, "Column", opener.Column)
}

// suspect notes that a list seems to end at a token, though it has no bracket there.
func (p *parser) suspect(opener, end token) {
	if p.lostCloser == nil {
		p.lostCloser = end.Refuse(unclosed(opener, "]"))
	}
}

// nesting returns how many lists open at the start of a term.
func nesting(t Term) int {
	switch {
	case t.Kind != List:
		return 0
	case len(t.Args) == 0:
		return 1
	}
	return 1 + nesting(t.Args[0])
}

// found returns the current token, short enough to quote.
func (p *parser) found() string { return plaintext.Shorten(p.token.text, 20) }

// unexpected refuses the current token for the given cause, unless the token is itself the fault.
func (p *parser) unexpected(cause domain.Message) error {
	switch {
	case p.token.kind == openQuote:
		cause = domain.Say("format.prolog_open_quote")
	case p.token.kind == openComment:
		cause = domain.Say("format.prolog_open_comment")
	case p.token.kind == endOfText && cause.Key == "format.prolog_want_value":
		cause = domain.Say("format.prolog_unfinished")
	}
	return p.token.Refuse(cause)
}
