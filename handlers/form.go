package handlers

import (
	"io"
	"mime/multipart"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/play"
)

// A form is the fields and files that were sent together: a request's, or those of one [move] of a batch.
type form interface {
	FormValue(field string) string
	FormParams() (url.Values, error)
	MultipartForm() (*multipart.Form, error)
}

// fieldsOf returns all of a form's fields, for those that may be sent blank or more than once.
func fieldsOf(c form) url.Values {
	fields, _ := c.FormParams() // a body that does not parse reaches no handler
	return fields
}

// maxPlainFields is the most bytes in a form's fields together, its texts apart.
const maxPlainFields = 128 << 10

// textFields may hold as much as a file. Each has a reader with limits of its own.
var textFields = []string{"puzzle", "rows", "columns", "board", "plan", "script", "diagram", "move", "batch"}

// limitFields refuses megabytes in a field that is meant for a name, a number or a list, before a handler splits them into words.
func limitFields(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if err := checkFields(c.Request().PostForm); err != nil {
			return err
		}
		return next(c)
	}
}

func checkFields(fields url.Values) error {
	var bytes int
	for name, values := range fields {
		if slices.Contains(textFields, name) {
			continue
		}
		for _, value := range values {
			if bytes += len(value); bytes > maxPlainFields {
				return domain.Refuse("limit.field", "Name", name, "Kilobytes", maxPlainFields>>10)
			}
		}
	}
	return nil
}

// upload returns the field "file", which has no name if none was sent.
func upload(c form) (play.File, error) { return uploadIn(c, "file") }

func uploadIn(c form, field string) (play.File, error) {
	parts, _ := c.MultipartForm() // a form of any other type has no files
	if parts == nil || len(parts.File[field]) == 0 {
		return play.File{}, nil
	}
	header := parts.File[field][0]
	file, err := header.Open()
	if err != nil {
		return play.File{}, err
	}
	defer file.Close()
	data := make([]byte, header.Size)
	_, err = io.ReadFull(file, data)
	return play.File{Name: header.Filename, Data: data}, err
}

// filled reports whether a field holds more than spaces.
func filled(c form, field string) bool { return strings.TrimSpace(c.FormValue(field)) != "" }

// numbers reads a form's whole numbers, and keeps the first mistake for the end.
type numbers struct {
	c   form
	err error
}

// get returns a field's number, or fallback if it is blank. label is the message key of the field's name.
func (n *numbers) get(field, label string, fallback int) int {
	text := strings.TrimSpace(n.c.FormValue(field))
	if text == "" {
		return fallback
	}
	value, err := strconv.Atoi(text)
	if err != nil && n.err == nil {
		n.err = domain.Refuse("error.not_a_number", "Cause", domain.Say(label), "Text", text)
	}
	return value
}

// given is get for a number that is nil if left blank.
func (n *numbers) given(field, label string) *int {
	if !filled(n.c, field) {
		return nil
	}
	return new(n.get(field, label, 0))
}
