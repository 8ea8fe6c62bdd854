package handlers

import (
	"errors"
	"io"
	"net/http"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/domain"
)

const maxBodyBytes = 10 << 20

// readForm parses a POST before its handler runs, because Echo's FormValue would
// take a body that is too large, or broken, for an empty form.
func readForm(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		r := c.Request()
		if r.Method != http.MethodPost {
			return next(c)
		}
		r.Body = http.MaxBytesReader(c.Response().Writer, r.Body, maxBodyBytes)
		err := r.ParseForm()
		if err == nil {
			err = r.ParseMultipartForm(maxBodyBytes) // all in memory: no temporary files
		}
		if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
			return failure(http.StatusRequestEntityTooLarge, "error.too_large", "Megabytes", maxBodyBytes>>20)
		}
		if err != nil && !errors.Is(err, http.ErrNotMultipart) {
			return failure(http.StatusBadRequest, "error.bad_form", "Error", err)
		}
		return next(c)
	}
}

// upload returns the file sent in a field; no name and no data if none was.
func upload(c echo.Context, field string) (name string, data []byte, err error) {
	form := c.Request().MultipartForm
	if form == nil || len(form.File[field]) == 0 {
		return "", nil, nil
	}
	header := form.File[field][0]
	file, err := header.Open()
	if err != nil {
		return "", nil, err
	}
	defer file.Close()
	data, err = io.ReadAll(file)
	return header.Filename, data, err
}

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
