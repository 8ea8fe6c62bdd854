package play

import (
	"errors"

	"github.com/grilla/grilla/internal/game/puzzle/lesson"
)

// Exercise returns a lesson's step with the given marks, after move unless that is "". Nothing is stored.
func Exercise(name string, step int, marks, move string) (*lesson.Exercise, error) {
	e, err := lesson.Open(name, step, marks)
	if errors.Is(err, lesson.ErrNotFound) {
		return nil, notFound("lesson.not_found")
	}
	if err == nil && move != "" {
		err = e.Play(move)
	}
	return e, err
}
