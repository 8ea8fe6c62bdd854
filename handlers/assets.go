package handlers

import (
	"net/http"
	"path"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/static"
)

// assetTypes does not ask the system: Windows may call a script plain text, which browsers then refuse.
var assetTypes = map[string]string{
	".css": "text/css; charset=utf-8",
	".js":  "text/javascript; charset=utf-8",
	".png": "image/png",
	".svg": "image/svg+xml",
}

// asset serves an embedded file, for keeps if it was asked for by its current fingerprint.
func asset(c echo.Context) error {
	name := c.Param("*")
	data, ok := static.File(name)
	mediaType := assetTypes[path.Ext(name)]
	if !ok || mediaType == "" {
		return echo.ErrNotFound
	}
	if c.Request().URL.Path == static.URL(name) {
		c.Response().Header().Set(echo.HeaderCacheControl, "public, max-age=31536000, immutable")
	}
	return c.Blob(http.StatusOK, mediaType, data)
}
