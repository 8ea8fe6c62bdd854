package handlers

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/views"
)

// reloadOutdated keeps this build's fragments from a page that another build rendered. Whether it asks for its
// stream or polls, it gets the event on which it reloads: see reload.js. Its moves are still played.
func reloadOutdated(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		request := c.Request()
		fromPage := request.Header.Get("HX-Source") != ""
		if fromPage && request.Method == http.MethodGet && request.Header.Get(views.BuildHeader) != views.Build() {
			return c.Blob(http.StatusOK, "text/event-stream", reloadEvent)
		}
		return next(c)
	}
}
