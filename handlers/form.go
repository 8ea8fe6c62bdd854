package handlers

import (
	"io"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/play"
)

// upload returns the field "file", which has no name if none was sent.
func upload(c echo.Context) (play.File, error) { return uploadIn(c, "file") }

func uploadIn(c echo.Context, field string) (play.File, error) {
	form := c.Request().MultipartForm
	if form == nil || len(form.File[field]) == 0 {
		return play.File{}, nil
	}
	header := form.File[field][0]
	file, err := header.Open()
	if err != nil {
		return play.File{}, err
	}
	defer file.Close()
	data, err := io.ReadAll(file)
	return play.File{Name: header.Filename, Data: data}, err
}

// filled reports whether a field holds more than spaces.
func filled(c echo.Context, field string) bool { return strings.TrimSpace(c.FormValue(field)) != "" }

// numbers reads a form's whole numbers, and keeps the first mistake for the end.
type numbers struct {
	c   echo.Context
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
