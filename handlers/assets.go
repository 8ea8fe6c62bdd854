package handlers

import (
	"mime"
	"net/http"
	"path"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/static"
)

// asset serves an embedded file, for keeps if it was asked for by its current fingerprint.
func asset(c echo.Context) error {
	name := c.Param("*")
	data, ok := static.File(name)
	if !ok {
		return echo.ErrNotFound
	}
	if c.Request().URL.Path == static.URL(name) {
		c.Response().Header().Set(echo.HeaderCacheControl, "public, max-age=31536000, immutable")
	}
	return c.Blob(http.StatusOK, mime.TypeByExtension(path.Ext(name)), data)
}
