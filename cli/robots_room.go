package cli

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
)

// roomTimeout is for each request to a room. It is above the time that the server gives itself to plan.
const roomTimeout = 90 * time.Second

// remoteRoom is a simulation on a server, as its state.json tells it.
type remoteRoom struct {
	link *url.URL

	Board    robots.Board `json:"board"`
	Seed     uint64       `json:"seed"`
	Speed    int          `json:"speed_ms"` // of the rooms with a board, only a simulation has one
	Sense    *int         `json:"sense"`    // of a task that sets one
	WatchURL string       `json:"watch_url"`
	Tasks    []struct {
		URL string `json:"url"`
	} `json:"tasks"` // of a student in a class
}

// findRooms returns the simulation at a play link, or those among the tasks at a student's link.
func findRooms(ctx context.Context, t *terminal, address string) ([]remoteRoom, error) {
	link, err := url.Parse(strings.TrimSpace(address))
	if err != nil || link.Host == "" || link.Scheme != "http" && link.Scheme != "https" {
		return nil, domain.Refuse("agent.bad_room", "URL", address)
	}
	link = link.ResolveReference(&url.URL{Path: strings.TrimSuffix(link.Path, "/")})
	first, err := openRoom(ctx, t, link)
	if err != nil {
		return nil, err
	}
	var rooms []remoteRoom
	if first.Speed > 0 {
		rooms = append(rooms, first)
	}
	for _, task := range first.Tasks {
		// Only the path is taken, so no answer can send the plan to another host.
		if there, err := url.Parse(task.URL); err == nil && strings.HasPrefix(there.Path, "/robots/") {
			room, err := openRoom(ctx, t, link.ResolveReference(&url.URL{Path: there.Path}))
			if err != nil {
				return nil, err
			}
			if room.Speed > 0 {
				rooms = append(rooms, room)
			}
		}
	}
	switch {
	case len(rooms) == 0:
		return nil, domain.Refuse("agent.no_robots_room", "URL", link)
	case first.Speed > 0 && first.WatchURL == link.Path:
		return nil, domain.Refuse("agent.watch_link")
	}
	return rooms, nil
}

func openRoom(ctx context.Context, t *terminal, link *url.URL) (remoteRoom, error) {
	room := remoteRoom{link: link}
	state, err := request(ctx, t, http.MethodGet, link.JoinPath("state.json"), "", nil)
	if err == nil && json.Unmarshal(state, &room) != nil {
		err = domain.Refuse("agent.no_robots_room", "URL", link)
	}
	return room, err
}

// send plays the move "plan". The form is multipart, as escaping would triple a plan's size.
func (r remoteRoom) send(ctx context.Context, t *terminal, run *robots.Run) error {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	err := errors.Join(form.WriteField("move", "plan"), form.WriteField("plan", string(robots.WritePlan(run))), form.Close())
	if err == nil {
		_, err = request(ctx, t, http.MethodPost, r.link.JoinPath("moves"), form.FormDataContentType(), &body)
	}
	if err == nil {
		t.notice(t.lang.T("agent.sent", "URL", r.link))
	}
	return err
}

// request returns the body of a server's answer, or its refusal in the terminal's language.
func request(ctx context.Context, t *terminal, method string, address *url.URL, contentType string, body io.Reader) ([]byte, error) {
	r, err := http.NewRequestWithContext(ctx, method, address.String(), body)
	if err != nil {
		return nil, err
	}
	r.Header.Set("Accept-Language", string(t.lang))
	if body != nil {
		r.Header.Set("Content-Type", contentType)
	}
	client := http.Client{Timeout: roomTimeout, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	answer, err := client.Do(r)
	if err != nil {
		return nil, cmp.Or(ctx.Err(), domain.Refuse("agent.room_unreachable", "Error", errors.Unwrap(err)))
	}
	defer answer.Body.Close()
	text, err := io.ReadAll(io.LimitReader(answer.Body, maxFileBytes))
	switch {
	case answer.StatusCode == http.StatusOK || answer.StatusCode == http.StatusSeeOther:
		return text, err
	case !strings.HasPrefix(answer.Header.Get("Content-Type"), "text/plain"): // a proxy's page, or its redirect
		text = []byte(cmp.Or(answer.Header.Get("Location"), http.StatusText(answer.StatusCode)))
	}
	return nil, domain.Refuse("agent.room_refused", "Status", answer.StatusCode, "Text", string(bytes.TrimSpace(text)))
}
