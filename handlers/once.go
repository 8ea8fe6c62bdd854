package handlers

import (
	"crypto/sha256"
	"fmt"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/internal/play"
	"github.com/grilla/grilla/views"
)

// createOnce names a request that has the field of [views.Once], so that a double click creates one room.
// The name covers the whole form: another button, or a corrected field, is another request.
func createOnce(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		r := c.Request()
		if !r.PostForm.Has(views.OnceField) {
			return next(c)
		}
		var sender string // without a cookie, each click comes from somebody new
		if v := who(c); v.Returning {
			sender = v.ID
		}
		file, err := upload(c)
		if err != nil {
			return err
		}
		name := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %x", sender, r.URL.Path, r.Form, sha256.Sum256(file.Data)))
		c.SetRequest(r.WithContext(play.Once(r.Context(), fmt.Sprintf("%x", name))))
		return next(c)
	}
}
