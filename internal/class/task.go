package class

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/game"
)

const (
	// MaxTasks is the most tasks in a class.
	MaxTasks = 30
	// MaxInstructions is the most characters in a task's instructions.
	MaxInstructions = 2000
	// maxSetups bounds the bytes of a class's setups together, as each student's open copy holds one in memory.
	maxSetups = 2 << 20
)

// Task is what each student starts from. It is stored once, and holds nothing of the history of the room that it was made from.
type Task struct {
	ID           int64
	Number       int // names it in its class for good, whichever others are withdrawn
	Kind         string
	Title        domain.Message
	Instructions string
	Picture      game.Thumbnail
	Ranked       *int // if its results are ranked, the bound that none can beat

	Setup string
	// History is set in a task that was stored with a log, as schema 0004 did. It must be folded into Setup before a copy is made.
	History []string
}

// CheckTasks refuses more tasks than a class takes, by their count and by the bytes of their setups.
func CheckTasks(count, bytes int) error {
	switch {
	case count > MaxTasks:
		return domain.Refuse("class.too_many_tasks", "Max", MaxTasks, "Tasks", count)
	case bytes > maxSetups:
		return domain.Refuse("class.tasks_too_large", "Megabytes", maxSetups>>20)
	}
	return nil
}

// Size returns the bytes of the tasks' setups.
func Size(tasks []Task) (bytes int) {
	for _, task := range tasks {
		bytes += len(task.Setup)
	}
	return bytes
}

// Place returns the index of the task with that number, or -1.
func Place(tasks []Task, number int) int {
	return slices.IndexFunc(tasks, func(task Task) bool { return task.Number == number })
}

// ParseInstructions reads instructions as somebody typed them. They keep their lines.
func ParseInstructions(typed string) (string, error) {
	text := strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, typed))
	if length := utf8.RuneCountInString(text); length > MaxInstructions {
		return "", domain.Refuse("class.long_instructions", "Max", MaxInstructions, "Length", length)
	}
	return text, nil
}
