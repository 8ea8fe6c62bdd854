package class

import (
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/secure/precis"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/plaintext"
	"github.com/grilla/grilla/internal/room"
)

const (
	// MaxName is the most characters in a student's name.
	MaxName = 40
	// KeyLength is how many characters a student's key has.
	KeyLength = 4

	// GuessBurst wrong keys may be tried for one name at once.
	GuessBurst = 5
	// GuessPeriod is how long each further guess must then wait.
	GuessPeriod = 30 * time.Second
)

// Student is a name in one class, with the work that is done under it.
// A browser is at most one student of a class: it is then signed in as that student.
type Student struct {
	ID      int64
	Name    string
	Key     string // with the class's code and the name, it signs a browser in
	Link    string // the secret of their own page
	Removed bool
}

// NewStudent returns a student with a new key and a new link.
func NewStudent(name Name) Student {
	return Student{Name: name.Shown, Key: randomCode(KeyLength), Link: room.NewLink()}
}

// Name is a student's name.
type Name struct {
	Shown string
	// Compared is equal for names that differ only in case, width, spacing or invisible characters.
	Compared string
}

// ParseName reads a name as somebody typed it.
func ParseName(typed string) (Name, error) {
	shown := plaintext.OneLine(typed)
	if utf8.RuneCountInString(shown) > MaxName {
		return Name{}, domain.Refuse("rooms.long_name", "Max", MaxName)
	}
	visible := strings.Map(dropInvisible, shown)
	if !strings.ContainsFunc(visible, func(r rune) bool { return unicode.In(r, unicode.L, unicode.N, unicode.P, unicode.S) }) {
		return Name{}, domain.Refuse("class.no_name")
	}
	compared, err := precis.Nickname.CompareKey(visible)
	if err != nil {
		return Name{}, domain.Refuse("class.bad_name")
	}
	return Name{shown, compared}, nil
}

// dropInvisible leaves out what PRECIS would refuse although real names hold it, such as the joiners of Persian and of emoji.
func dropInvisible(r rune) rune {
	const blankBraille = '\u2800'
	if unicode.In(r, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector) || r == blankBraille {
		return -1
	}
	return r
}
