package handlers

import (
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/domain"
)

const (
	maxBodyBytes = 10 << 20
	drawnSeeds   = 1_000_000 // few enough digits to copy from a projector
)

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

// upload returns the field "file"; no name and no data if none was sent.
func upload(c echo.Context) (name string, data []byte, err error) {
	form := c.Request().MultipartForm
	if form == nil || len(form.File["file"]) == 0 {
		return "", nil, nil
	}
	header := form.File["file"][0]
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

// given is get for a number that is nil if left blank.
func (n *numbers) given(field, label string) *int {
	if strings.TrimSpace(n.c.FormValue(field)) == "" {
		return nil
	}
	return new(n.get(field, label, 0))
}

// readSeed draws a seed if the text is blank.
func readSeed(text string) (uint64, error) {
	if text = strings.TrimSpace(text); text == "" {
		return rand.Uint64N(drawnSeeds), nil
	}
	seed, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return 0, domain.Refuse("form.bad_seed", "Text", text, "Max", uint64(math.MaxUint64))
	}
	return seed, nil
}
