package prolog

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

type tokenKind uint8

const (
	endOfText   tokenKind = iota
	fullStop              // the "." that ends a clause
	name                  // foo
	variable              // Foo, _
	number                // 12, -3, 0'a, 1.5
	symbol                // #, :-
	quotedAtom            // 'X'
	quotedText            // "X"
	punctuation           // ( ) [ ] , | and any character that has no other use
	openQuote             // a quote that its line does not close
	openComment           // a /* that nothing closes
)

const symbolChars = `+-*/\^<>=~:.?@#&$`

// closers maps an opening quote to its closing one. Word processors turn straight quotes into curly ones.
var closers = map[rune]rune{'\'': '\'', '"': '"', '`': '`', '“': '”', '”': '”', '‘': '’', '’': '’'}

type token struct {
	kind tokenKind
	text string // without its quotes
	Place
}

func (t token) is(text string) bool {
	return (t.kind == punctuation || t.kind == symbol) && t.text == text
}

// scanner cuts a text into tokens, and drops its comments.
type scanner struct {
	rest string
	at   Place
}

func (s *scanner) take(bytes int) string {
	taken := s.rest[:bytes]
	for _, r := range taken {
		if s.at.Column++; r == '\n' {
			s.at = Place{s.at.Line + 1, 1}
		}
	}
	s.rest = s.rest[bytes:]
	return taken
}

// span returns the length of the longest prefix of text whose runes all belong.
func span(text string, belongs func(rune) bool) int {
	return len(text) - len(strings.TrimLeftFunc(text, belongs))
}

// skipLayout moves past spaces and comments, and stops at a comment that has no end.
func (s *scanner) skipLayout() {
	for {
		s.take(span(s.rest, unicode.IsSpace))
		switch {
		case strings.HasPrefix(s.rest, "%"):
			s.take(span(s.rest, func(r rune) bool { return r != '\n' }))
		case strings.HasPrefix(s.rest, "/*"):
			end := strings.Index(s.rest[2:], "*/")
			if end < 0 {
				return
			}
			s.take(end + len("/**/"))
		default:
			return
		}
	}
}

func (s *scanner) next() token {
	s.skipLayout()
	t := token{Place: s.at}
	first, size := utf8.DecodeRuneInString(s.rest)
	switch {
	case s.rest == "":
	case strings.HasPrefix(s.rest, "/*"):
		t.kind, s.rest = openComment, ""
	case isDigit(first) || first == '-' && len(s.rest) > 1 && isDigit(rune(s.rest[1])):
		t.kind, t.text = number, s.take(numberLength(s.rest))
	case first == '_' || unicode.IsUpper(first):
		t.kind, t.text = variable, s.take(span(s.rest, isAlphanumeric))
	case unicode.IsLetter(first):
		t.kind, t.text = name, s.take(span(s.rest, isAlphanumeric))
	case closers[first] != 0:
		t.kind, t.text = s.quoted(first, size)
	case strings.ContainsRune(symbolChars, first):
		if t.kind, t.text = symbol, s.take(symbolLength(s.rest)); t.text == "." {
			t.kind = fullStop
		}
	default:
		t.kind, t.text = punctuation, s.take(size)
	}
	return t
}

// quoted reads up to the closing quote. It gives up at the end of the line, so
// that an apostrophe in stray prose does not swallow the fact below it.
func (s *scanner) quoted(opener rune, size int) (tokenKind, string) {
	kind, closer := quotedText, string(closers[opener])
	if closer == "'" || closer == "’" {
		kind = quotedAtom
	}
	end := size
	for end < len(s.rest) && s.rest[end] != '\n' {
		switch rest := s.rest[end:]; {
		case rest[0] == '\\' && len(rest) > 1:
			end += 2
		case strings.HasPrefix(rest, closer+closer):
			end += 2 * len(closer)
		case strings.HasPrefix(rest, closer):
			return kind, s.take(end + len(closer))[size:end]
		default:
			end++
		}
	}
	return openQuote, s.take(end)
}

func numberLength(text string) int {
	if code, ok := strings.CutPrefix(text, "0'"); ok { // the code of the next character, which may be a quote or a %
		escape := 0
		if strings.HasPrefix(code, `\`) || strings.HasPrefix(code, "''") {
			escape = 1
		}
		_, size := utf8.DecodeRuneInString(code[escape:])
		return len("0'") + escape + size
	}
	n := 1 + span(text[1:], isAlphanumeric)
	if n+1 < len(text) && text[n] == '.' && isDigit(rune(text[n+1])) {
		n += 1 + span(text[n+1:], isAlphanumeric)
	}
	return n
}

func symbolLength(text string) int {
	n := 1
	for n < len(text) && strings.IndexByte(symbolChars, text[n]) >= 0 && !strings.HasPrefix(text[n:], "/*") {
		n++
	}
	return n
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func isAlphanumeric(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
