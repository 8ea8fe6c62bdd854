package handlers

import (
	"net/http"
	"net/url"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/handlers/middleware"
	"github.com/grilla/grilla/internal/lan"
)

// networkKey names the key of [lan.Settings] in the cookie.
const networkKey = "network"

func (s *Server) networkRoutes() {
	s.echo.GET("/network/:key", s.keepNetworkKey)
	s.policies.Declare(s.echo.POST("/network", s.changeNetwork), middleware.Policy{MakesNoRoom: true})
}

// keepNetworkKey is where a start by hand sends the browser. It leads home, so that the key is not left on the screen.
func (s *Server) keepNetworkKey(c echo.Context) error {
	if key := c.Param("key"); s.network != nil && middleware.FromThisComputer(c.Request()) && s.network.Unlocks(key) {
		visitorOf(c).session.Values[networkKey] = key
		if err := visitorOf(c).remember(c); err != nil {
			return err
		}
	}
	return c.Redirect(http.StatusSeeOther, "/")
}

// networkFor returns the network if the visitor may change it, and else nil. Opening it takes the key. A server
// that is open anyway has only its address to choose, which any browser of this computer may.
func (s *Server) networkFor(r *http.Request, v *visitor) *lan.Network {
	if s.network == nil || !middleware.FromThisComputer(r) {
		return nil
	}
	if key, _ := v.session.Values[networkKey].(string); s.network.Switchable() && !s.network.Unlocks(key) {
		return nil
	}
	return s.network
}

func (s *Server) changeNetwork(c echo.Context) (err error) {
	switch network := visitorOf(c).network; {
	case network == nil:
		return echo.ErrNotFound
	case filled(c, "address"):
		err = network.Choose(c.FormValue("address"))
	case !network.Switchable():
		return echo.ErrNotFound
	case c.FormValue("open") == "1":
		err = network.Open()
	default:
		err = network.Shut()
	}
	if err != nil {
		return err
	}
	back, err := url.Parse(c.Request().Referer()) // the form is on many pages, and is also sent to them as a fragment
	if err != nil {
		back = &url.URL{}
	}
	return c.Redirect(http.StatusSeeOther, localPath(back.RequestURI()))
}

// networkState returns what the visitor's pages show of the network, which is nothing unless they may change it.
func (v *visitor) networkState() *lan.State {
	if v.network == nil {
		return nil
	}
	return new(v.network.State())
}
