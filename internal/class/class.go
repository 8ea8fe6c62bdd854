// Package class is the model of a lesson: a [Class], its [Task]s, its [Student]s, and each student's [Copy] of each task.
// It has the rules of who may do what, and the one definition of a result.
//
// It knows no game. A task is the setup of any kind of room, and a copy is a room that starts from it.
package class

import (
	"crypto/rand"
	"strings"
	"time"
	"unicode"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/room"
)

const (
	// MaxStudents is the size of the largest class.
	MaxStudents = 300

	// alphabet makes codes and keys. No two of its characters look alike, and it has no vowels to spell a word with.
	alphabet   = "CDFHJKMPRTWX3479"
	codeLength = 6
)

// Class is a group of students who work on the same tasks.
type Class struct {
	ID      int64
	Name    string // empty if the teacher gave it none
	Code    string // which students type to join
	Creator string // the browser that made it

	// SecretLink makes whoever has it the teacher.
	SecretLink string
	// CookieLink works only with the cookie of the visitor who made the class, so it is safe in an address bar.
	CookieLink string
	// ProjectorLink shows the code and the names, and nobody's work.
	ProjectorLink string

	Help    bool // students may take help
	Ranking bool // students see the rankings
	Closed  bool
	// Switched is when the class was last closed or reopened, and ClosedFor adds up the closures that have ended.
	Switched  time.Time
	ClosedFor time.Duration

	Version int64     // counts the teacher's moves
	Used    time.Time // when one of its pages was last open, roughly
	Deleted bool
}

// New returns a class with a new code and new links.
func New(name, creator string, help bool, now time.Time) Class {
	return Class{
		Name: name, Code: randomCode(codeLength), Creator: creator, Help: help, Switched: now, Used: now,
		SecretLink: room.NewLink(), CookieLink: room.NewLink(), ProjectorLink: room.NewLink(),
	}
}

// Title names the class.
func (c Class) Title() domain.Message {
	if c.Name == "" {
		return domain.Say("class.untitled")
	}
	return domain.Say("rooms.named", "Name", c.Name)
}

// TimeClosed returns how long the class has been closed by now, in all.
func (c Class) TimeClosed(now time.Time) time.Duration {
	if c.Closed {
		return c.ClosedFor + max(now.Sub(c.Switched), 0)
	}
	return c.ClosedFor
}

// MayJoin refuses a newcomer to a class that has so many students.
func (c Class) MayJoin(students int) error {
	switch {
	case c.Closed:
		return domain.Refuse("class.closed_to_join")
	case students >= MaxStudents:
		return domain.Refuse("class.full", "Max", MaxStudents)
	}
	return nil
}

func randomCode(length int) string {
	code := make([]byte, length)
	rand.Read(code)
	for i, random := range code {
		code[i] = alphabet[int(random)%len(alphabet)]
	}
	return string(code)
}

// CleanCode returns a code or a key as it is stored, however it was typed: in any case, and with spaces or dashes.
func CleanCode(typed string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToUpper(r)
		}
		return -1
	}, typed)
}
