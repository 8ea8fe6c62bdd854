package handlers

import (
	"cmp"
	"net/http"
	"net/url"
	"strconv"
	"unicode/utf8"

	"github.com/labstack/echo/v4"
	"github.com/skip2/go-qrcode"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/play"
	"github.com/grilla/grilla/views"
)

func (s *Server) myRoomsRoutes() {
	s.echo.GET("/rooms", s.showRooms)
	s.echo.GET("/rooms.json", s.sendRooms)
}

// longestSearch, in characters, has space for a room's whole name and title. Each word is looked for in every room.
const longestSearch = 300

func (s *Server) askedRooms(c echo.Context) (play.RoomPage, error) {
	page, _ := strconv.Atoi(c.QueryParam("page")) // anything else is the first page
	words := c.QueryParam("q")
	if utf8.RuneCountInString(words) > longestSearch {
		return play.RoomPage{}, domain.Refuse("limit.search", "Max", longestSearch)
	}
	return s.play.Rooms(ctxOf(c), who(c), play.RoomQuery{Words: words, Section: c.QueryParam("game"), Page: page})
}

func (s *Server) showRooms(c echo.Context) error {
	page, err := s.askedRooms(c)
	if err != nil {
		return err
	}
	return render(c, http.StatusOK, views.RoomsPage(page, views.Form{Values: c.QueryParams()}))
}

func (s *Server) sendRooms(c echo.Context) error {
	page, err := s.askedRooms(c)
	if err != nil {
		return err
	}
	type listed struct {
		URL  string `json:"url"`
		Name string `json:"name"`
		Game string `json:"game"`
	}
	list := struct {
		Rooms []listed `json:"rooms"`
		Total int      `json:"total"`
		Next  string   `json:"next,omitempty"`
	}{Rooms: []listed{}, Total: page.Total}
	for _, r := range page.Rooms {
		list.Rooms = append(list.Rooms, listed{views.PathOf(cmp.Or(r.Portable, r.Ref)), cmp.Or(r.Name, who(c).Lang.Tell(r.Title)), r.Ref.Section})
	}
	if page.Page < page.Pages {
		list.Next = "/rooms.json?" + url.Values{"q": {c.QueryParam("q")}, "game": {c.QueryParam("game")}, "page": {strconv.Itoa(page.Page + 1)}}.Encode()
	}
	return c.JSON(http.StatusOK, list)
}

func renameRoom(r *roomRequest) error {
	if err := r.room.Rename(ctxOf(r), r.FormValue("name")); err != nil {
		return r.refused(err)
	}
	return goBack(r, r.path())
}

func (s *Server) forgetRoom(c echo.Context) error {
	if err := s.play.Forget(ctxOf(c), who(c), refOf(c)); err != nil {
		return err
	}
	return goBack(c, "/rooms")
}

// goBack redirects to the page that the field "back" names, or else to fallback.
func goBack(c echo.Context, fallback string) error {
	return c.Redirect(http.StatusSeeOther, localPath(cmp.Or(c.FormValue("back"), fallback)))
}

func sendRoomQR(r *roomRequest) error { return r.server.sendQR(r, r.path()) }

// sendQR answers with the QR code of one of the app's addresses.
func (s *Server) sendQR(c echo.Context, path string) error {
	const pixelsPerModule = -8 // as the library asks for it
	png, err := qrcode.Encode(s.proxies.Origin(c)+path, qrcode.Medium, pixelsPerModule)
	if err != nil {
		return err
	}
	return c.Blob(http.StatusOK, "image/png", png)
}
