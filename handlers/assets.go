package handlers

import (
	"path"
	"sync"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/handlers/middleware"
	"github.com/grilla/grilla/static"
)

// assetTypes does not ask the system: Windows may call a script plain text, which browsers then refuse.
var assetTypes = map[string]string{
	".css": "text/css; charset=utf-8",
	".js":  "text/javascript; charset=utf-8",
	".png": "image/png",
	".svg": "image/svg+xml",
}

// assets holds an [echo.HandlerFunc] for each file that has been asked for, by its name.
var assets sync.Map

// asset serves an embedded file, for keeps if it was asked for by its current fingerprint.
func asset(c echo.Context) error {
	name := c.Param("*")
	send, ok := assets.Load(name)
	if !ok {
		data, ok := static.File(name)
		mediaType := assetTypes[path.Ext(name)]
		if !ok || mediaType == "" {
			return echo.ErrNotFound
		}
		send, _ = assets.LoadOrStore(name, middleware.Fixed(mediaType, data))
	}
	if c.Request().URL.Path == static.URL(name) {
		c.Response().Header().Set(echo.HeaderCacheControl, "public, max-age=31536000, immutable")
	}
	return send.(echo.HandlerFunc)(c)
}
