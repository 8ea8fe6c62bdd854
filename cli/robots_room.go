package cli

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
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
	state, _, err := request(ctx, t, http.MethodGet, link.JoinPath("state.json"), "", nil)
	if err == nil && json.Unmarshal(state, &room) != nil {
		err = domain.Refuse("agent.no_robots_room", "URL", link)
	}
	return room, err
}

// send plays the move "plan". The form is multipart, as escaping would triple a plan's size.
func (r remoteRoom) send(ctx context.Context, t *terminal, run *robots.Run, sender string) error {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	err := errors.Join(form.WriteField("move", "plan"), form.WriteField("sender", sender), form.WriteField("plan", string(robots.WritePlan(run))), form.Close())
	if err != nil {
		return err
	}
	_, header, err := request(ctx, t, http.MethodPost, r.link.JoinPath("moves"), form.FormDataContentType(), &body)
	if err != nil {
		return err
	}
	if name, _ := url.QueryUnescape(header.Get("Grilla-Plan")); name != "" && name != run.Strategy() {
		t.notice(t.lang.T("agent.renamed", "Name", name))
	}
	t.notice(t.lang.T("agent.sent", "URL", r.link))
	return nil
}

// senderID returns the random text by which rooms tell this user's plans from their classmates', or "" if it cannot be kept.
func senderID(t *terminal) string {
	id, err := keptSenderID()
	if err != nil {
		t.notice(t.lang.T("agent.no_sender", "Error", err))
		return ""
	}
	return id
}

func keptSenderID() (string, error) {
	settings, err := os.UserConfigDir()
	if err != nil {
		return "", err
	}
	file := filepath.Join(settings, "grilla", "sender")
	if kept, _ := os.ReadFile(file); len(bytes.TrimSpace(kept)) > 0 { // one that cannot be read is made again
		return string(bytes.TrimSpace(kept)), nil
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		return "", err
	}
	id := rand.Text()
	return id, os.WriteFile(file, []byte(id+"\n"), 0o600)
}

// request returns the body and the header of a server's answer, or its refusal in the terminal's language.
func request(ctx context.Context, t *terminal, method string, address *url.URL, contentType string, body io.Reader) ([]byte, http.Header, error) {
	r, err := http.NewRequestWithContext(ctx, method, address.String(), body)
	if err != nil {
		return nil, nil, err
	}
	r.Header.Set("Accept-Language", string(t.lang))
	if body != nil {
		r.Header.Set("Content-Type", contentType)
	}
	client := http.Client{Timeout: roomTimeout, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	answer, err := client.Do(r)
	if err != nil {
		return nil, nil, cmp.Or(ctx.Err(), domain.Refuse("agent.room_unreachable", "Error", errors.Unwrap(err)))
	}
	defer answer.Body.Close()
	text, err := io.ReadAll(io.LimitReader(answer.Body, maxFileBytes))
	switch {
	case answer.StatusCode == http.StatusOK || answer.StatusCode == http.StatusSeeOther:
		return text, answer.Header, err
	case !strings.HasPrefix(answer.Header.Get("Content-Type"), "text/plain"): // a proxy's page, or its redirect
		text = []byte(cmp.Or(answer.Header.Get("Location"), http.StatusText(answer.StatusCode)))
	}
	return nil, nil, domain.Refuse("agent.room_refused", "Status", answer.StatusCode, "Text", string(bytes.TrimSpace(text)))
}
