package handlers

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/gorilla/sessions"
	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/handlers/middleware"
	"github.com/grilla/grilla/internal/lan"
	"github.com/grilla/grilla/internal/locale"
	"github.com/grilla/grilla/internal/play"
	"github.com/grilla/grilla/views"
)

const (
	// formerCookie is the name that every Grilla once gave its cookie. It is still read.
	formerCookie = "grilla"
	cookieLife   = 400 * 24 * 60 * 60 // seconds: the most that browsers keep
	visitorKey   = "visitor"
)

// preferences lists what a visitor can choose, and the choices. Without one, the first
// applies; but the language then follows Accept-Language.
var preferences = map[string][]string{
	"lang":     {string(locale.English), string(locale.Spanish)},
	"theme":    {"dark", "light"},
	"mode":     {"paint", "cross"},
	"crosses":  {"manual", "auto"},
	"colour":   strings.Split("abcdefghijklmnopqrstuvwyz", ""),
	"signs":    {"auto", "on", "off"},
	"tutorial": {"offered", "done"},
}

// visitor is whoever sent a request. There are no accounts: the cookie holds a random id and the preferences.
type visitor struct {
	play.Visitor
	session *sessions.Session
	system  views.System
	network *lan.Network    // if this visitor may change it
	refusal *domain.Message // of a form that could not be read
	// maxUpload is the most bytes that the forms of the page on view may send, if that is not the usual.
	maxUpload int
}

// cookieName differs between databases, as a browser shares its cookies among all the ports of a host.
func cookieName(key []byte) string {
	sum := sha256.Sum256(append([]byte("cookie name "), key...))
	return fmt.Sprintf("grilla-%x", sum[:4])
}

func newSessions(key []byte) *sessions.CookieStore {
	store := sessions.NewCookieStore(key)
	store.Options = &sessions.Options{Path: "/", HttpOnly: true, SameSite: http.SameSiteLaxMode}
	store.MaxAge(cookieLife)
	return store
}

func (s *Server) identify(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		session, _ := s.sessions.New(c.Request(), s.cookie) // a cookie that does not decode is no cookie
		if session.IsNew {
			former, _ := s.sessions.New(c.Request(), formerCookie)
			session.Values = former.Values
		}
		v := &visitor{session: session, system: views.SystemOf(c.Request().UserAgent())}
		if v.ID, v.Returning = session.Values["id"].(string); !v.Returning {
			v.ID = play.NewBrowserID()
			session.Values["id"] = v.ID
		}
		v.Zone, _ = session.Values["zone"].(string)
		if chosen, ok := session.Values["lang"].(string); ok {
			v.Lang = locale.Language(chosen)
		} else {
			v.Lang = locale.Match(c.Request().Header.Get("Accept-Language"))
		}
		v.Colour = v.preference("colour")
		v.Script = !v.Returning && !acceptsHTML(c)
		v.network = s.networkFor(c.Request(), v)
		c.Set(visitorKey, v)
		return next(c)
	}
}

// recognise gives a browser another ID if the one in its cookie is no longer its own, as when it has been signed out.
func (s *Server) recognise(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		v := visitorOf(c)
		if !v.Returning || middleware.PolicyOf(c).ByLink {
			return next(c)
		}
		id, err := s.play.Recognise(ctxOf(c), v.ID, wantsPage(c))
		if err == nil && id != v.ID {
			v.become(id)
			err = v.remember(c)
		}
		if err != nil {
			return err
		}
		return next(c)
	}
}

func visitorOf(c echo.Context) *visitor {
	if v, ok := c.Get(visitorKey).(*visitor); ok {
		return v
	}
	return &visitor{Visitor: play.Visitor{Lang: locale.English}, session: sessions.NewSession(nil, formerCookie)} // an error came before identify
}

// who returns the visitor as package play knows them.
func who(c echo.Context) play.Visitor { return visitorOf(c).Visitor }

// become gives the browser another ID, which [visitor.remember] then keeps.
func (v *visitor) become(id string) { v.ID, v.session.Values["id"] = id, id }

// remember sends the cookie, which also renews it.
func (v *visitor) remember(c echo.Context) error {
	if v.ID == "" {
		return nil
	}
	v.session.Options.Secure = c.Scheme() == "https" // a Secure cookie is dropped on a LAN's plain HTTP
	return v.session.Save(c.Request(), c.Response())
}

func (v *visitor) preference(name string) string {
	if chosen, ok := v.session.Values[name].(string); ok {
		return chosen
	}
	return preferences[name][0]
}

// view returns what a page may know of the visitor. here is where a change of preference comes back to.
func (v *visitor) view(here string) views.Visitor {
	return views.Visitor{Lang: v.Lang, Tag: v.Tag(), Zone: v.Zone, Here: here, System: v.system, Network: v.networkState(), Preference: v.preference, MaxUpload: cmp.Or(v.maxUpload, middleware.MaxBodyBytes), Refusal: v.refusal}
}

func (s *Server) setPreferences(c echo.Context) error {
	v := visitorOf(c)
	for name, choices := range preferences {
		switch choice := c.FormValue(name); {
		case slices.Contains(choices, choice):
			v.session.Values[name] = choice
		case choice != "":
			return domain.Refuse("error.bad_choice", "Name", name, "Choices", strings.Join(choices, ", "))
		}
	}
	if zone := c.FormValue("zone"); zone != "" {
		if err := play.CheckZone(zone); err != nil {
			return err
		}
		v.session.Values["zone"] = zone
	}
	if err := v.remember(c); err != nil {
		return err
	}
	if fromHtmx(c) {
		return c.NoContent(http.StatusNoContent)
	}
	return c.Redirect(http.StatusSeeOther, localPath(c.FormValue("back")))
}

// localPath returns address if it stays on this site, and the home page if not.
func localPath(address string) string {
	_, err := url.Parse(address)
	if err != nil || !strings.HasPrefix(address, "/") || strings.HasPrefix(address, "//") || strings.Contains(address, `\`) {
		return "/"
	}
	return address
}
