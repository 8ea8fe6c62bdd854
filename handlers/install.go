package handlers

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/static"
	"github.com/grilla/grilla/views"
)

// resumePath is what the icon on a home screen opens.
const resumePath = "/nonogram/resume"

type manifest struct {
	ID              string         `json:"id"`
	Name            string         `json:"name"`
	ShortName       string         `json:"short_name"`
	StartURL        string         `json:"start_url"`
	Scope           string         `json:"scope"`
	Display         string         `json:"display"`
	BackgroundColor string         `json:"background_color"`
	ThemeColor      string         `json:"theme_color"`
	Icons           []manifestIcon `json:"icons"`
}

type manifestIcon struct {
	Src     string `json:"src"`
	Sizes   string `json:"sizes"`
	Type    string `json:"type"`
	Purpose string `json:"purpose"`
}

// sendManifest lets a phone install Grilla. The icons leave the margin that a launcher's mask may cut.
func sendManifest(c echo.Context) error {
	const ground = "#0d1015" // the dark theme's
	m := manifest{ID: "/", Name: "Grilla", ShortName: "Grilla", StartURL: resumePath, Scope: "/", Display: "standalone", BackgroundColor: ground, ThemeColor: ground}
	for _, side := range []string{"192", "512"} {
		m.Icons = append(m.Icons, manifestIcon{static.URL("icon-" + side + ".png"), side + "x" + side, "image/png", "any maskable"})
	}
	c.Response().Header().Set(echo.HeaderContentType, "application/manifest+json")
	return c.JSON(http.StatusOK, m)
}

// resume leads to the puzzle that the visitor last had in progress, or else to the start page. It creates no room.
func (s *Server) resume(c echo.Context) error {
	if ref := s.play.InProgress(ctxOf(c), who(c)); !ref.IsZero() {
		return c.Redirect(http.StatusSeeOther, views.PathOf(ref))
	}
	return c.Redirect(http.StatusSeeOther, "/nonogram")
}
