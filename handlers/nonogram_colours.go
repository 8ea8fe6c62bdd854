package handlers

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/views/nonogramview"
)

// sendColours answers with the stylesheet of the palette in its address. It knows of no room.
func sendColours(c echo.Context) error {
	colouring, ok := game.ReadColouring(c.QueryParam("palette"))
	if !ok {
		return echo.ErrNotFound
	}
	c.Response().Header().Set(echo.HeaderCacheControl, "public, max-age=86400")
	return c.Blob(http.StatusOK, assetTypes[".css"], nonogramview.Stylesheet(colouring))
}
