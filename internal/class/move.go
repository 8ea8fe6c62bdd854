package class

import (
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/game"
)

// Change is what a teacher's move does to a class: one of the types below.
type Change interface{ change() }

type (
	// SetClosed closes the class, or reopens it.
	SetClosed bool
	// SetRanking shows the rankings to the students, or hides them.
	SetRanking bool
	// AddTasks adds tasks, and gives each student a copy of each.
	AddTasks []Task
	// WithdrawTask takes back the task with that number, and all the work on it.
	WithdrawTask int
	// Instruct replaces the instructions of the task with that number.
	Instruct struct {
		Task         int
		Instructions string
	}
	// RenameStudent gives a student another name.
	RenameStudent struct {
		Student int64
		Name    Name
	}
	// RemoveStudent deletes the name and the work of the student with that ID.
	RemoveStudent int64
)

func (SetClosed) change()     {}
func (SetRanking) change()    {}
func (AddTasks) change()      {}
func (WithdrawTask) change()  {}
func (Instruct) change()      {}
func (RenameStudent) change() {}
func (RemoveStudent) change() {}

// ParseMove reads any move but "add", whose tasks have to be made from rooms.
func ParseMove(text string) (Change, error) {
	verb, words := game.Split(text)
	switch strings.ToLower(strings.Join(strings.Fields(text), " ")) {
	case "close", "open":
		return SetClosed(verb == "close"), nil
	case "ranking on":
		return SetRanking(true), nil
	case "ranking off":
		return SetRanking(false), nil
	}
	unknown := domain.Refuse("class.unknown_move", "Move", game.Excerpt(text))
	if len(words) == 0 {
		return nil, unknown
	}
	number, err := strconv.ParseInt(words[0], 10, 64)
	if err != nil {
		return nil, unknown
	}
	switch rest := afterWord(afterWord(text)); {
	case verb == "drop" && len(words) == 1:
		return WithdrawTask(number), nil
	case verb == "remove" && len(words) == 1:
		return RemoveStudent(number), nil
	case verb == "rename":
		name, err := ParseName(rest)
		return RenameStudent{number, name}, err
	case verb == "instruct":
		instructions, err := ParseInstructions(rest)
		return Instruct{int(number), instructions}, err
	}
	return nil, unknown
}

// afterWord returns all that follows a text's first word.
func afterWord(text string) string {
	return strings.TrimLeftFunc(strings.TrimSpace(text), func(r rune) bool { return !unicode.IsSpace(r) })
}

// Move is a change as it was sent.
type Move struct {
	Change Change
	At     time.Time
	// ID, unless empty, is its sender's name for it. A class plays one move with each.
	ID string
	// Later holds the IDs of the moves that follow it in its request. Once one of those is played, its own turn is over.
	Later []string
}
