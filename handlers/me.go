package handlers

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/handlers/middleware"
	"github.com/grilla/grilla/views"
)

// meRoutes adds the routes by which a visitor links browsers, and signs them out.
func (s *Server) meRoutes() {
	s.echo.GET("/me", s.showMe)
	s.echo.POST("/me", s.endInvitations)
	s.echo.POST("/me/leave", s.leave)
	s.echo.GET("/me/leave", backToForm)
	s.echo.GET("/me/:id", s.askToAccept)
	s.echo.POST("/me/:id", s.acceptInvitation)
	s.echo.GET("/me/:id/qr.png", s.sendInvitationQR)
}

func (s *Server) showMe(c echo.Context) error {
	me, err := s.play.Me(ctxOf(c), who(c))
	if err != nil {
		return err
	}
	origin := s.proxies.Origin(c)
	return render(c, http.StatusOK, views.MePage(origin, "/me/"+me.Invitation, me.Others, middleware.Local(origin)))
}

func (s *Server) endInvitations(c echo.Context) error {
	return leadTo(c, "/me", s.play.EndInvitations(ctxOf(c), who(c), c.FormValue("sign_out") == "on"))
}

func (s *Server) leave(c echo.Context) error {
	id, err := s.play.Leave(ctxOf(c), who(c))
	if err == nil {
		visitorOf(c).become(id)
	}
	return leadTo(c, "/", err)
}

func (s *Server) askToAccept(c echo.Context) error {
	already, err := s.play.Invited(ctxOf(c), who(c), c.Param("id"))
	if err != nil {
		return err
	}
	return render(c, http.StatusOK, views.AcceptPage(already))
}

func (s *Server) acceptInvitation(c echo.Context) error {
	return leadTo(c, "/rooms", s.play.Accept(ctxOf(c), who(c), c.Param("id")))
}

func (s *Server) sendInvitationQR(c echo.Context) error {
	if _, err := s.play.Invited(ctxOf(c), who(c), c.Param("id")); err != nil {
		return err
	}
	return s.sendQR(c, "/me/"+c.Param("id"))
}
