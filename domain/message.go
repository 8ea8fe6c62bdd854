package domain

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/grilla/grilla/internal/plaintext"
)

// Message is something to tell a person, not yet in any language.
type Message struct {
	Key   string            `json:"key"`
	Args  map[string]string `json:"args,omitempty"`
	Cause *Message          `json:"cause,omitempty"` // what a message such as "line 3: …" is about
}

// Say builds a Message from its key and alternating argument names and values,
// as log/slog does. A value that is a Message or a *Refusal becomes the Cause.
func Say(key string, pairs ...any) Message {
	m := Message{Key: key}
	for i := 0; i+1 < len(pairs); i += 2 {
		switch value := pairs[i+1].(type) {
		case Message:
			m.Cause = &value
		case *Refusal:
			m.Cause = &value.Message
		default:
			if m.Args == nil {
				m.Args = make(map[string]string, len(pairs)/2)
			}
			m.Args[text(pairs[i])] = text(value)
		}
	}
	return m
}

// text is fmt.Sprint, and quicker for what nearly every argument is.
func text(value any) string {
	switch value := value.(type) {
	case string:
		return value
	case int:
		return strconv.Itoa(value)
	}
	return fmt.Sprint(value)
}

// String returns the key with its arguments and its cause, for programmers.
func (m Message) String() string {
	var b strings.Builder
	b.WriteString(m.Key)
	for _, name := range slices.Sorted(maps.Keys(m.Args)) {
		fmt.Fprintf(&b, " %s=%q", name, m.Args[name])
	}
	if m.Cause != nil {
		b.WriteString(": " + m.Cause.String())
	}
	return b.String()
}

// Refusal is the error for input that a game does not accept. Whatever returns
// one has changed nothing, and its Message may be shown to the person.
type Refusal struct{ Message }

// Refuse returns a *Refusal whose Message is built as by [Say]. An argument
// often quotes the input, so each is cut at 300 characters.
func Refuse(key string, pairs ...any) error {
	m := Say(key, pairs...)
	for name, value := range m.Args {
		m.Args[name] = plaintext.Shorten(value, 300)
	}
	return &Refusal{m}
}

func (r *Refusal) Error() string { return r.String() }

// Reason returns the Message of the Refusal that err is or wraps, if any.
func Reason(err error) (Message, bool) {
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return refusal.Message, true
	}
	return Message{}, false
}
