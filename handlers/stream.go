package handlers

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/internal/room"
)

const (
	streamHeader = "Grilla-Stream"
	// heartbeatPeriod keeps proxies from closing a quiet stream, and lets room.js notice a dead one.
	heartbeatPeriod = 15 * time.Second
)

// Named events are for room.js alone: htmx swaps only the unnamed ones.
var (
	heartbeatEvent = []byte("event: heartbeat\ndata:\n\n")
	reloadEvent    = []byte("event: reload\ndata:\n\n")
)

// stream sends the room's frames as server-sent events, until either side leaves.
// With the header Grilla-Stream: once, it ends after the frame that catches up.
func (s *seat) stream() error {
	request := s.Request()
	done, err := s.server.limits.openStream(s.server.clientAddress(request))
	if err != nil {
		return err
	}
	defer done()
	once := request.Header.Get(streamHeader) == "once"
	since, ok := room.ParseStamp(cmp.Or(request.Header.Get("Last-Event-ID"), s.QueryParam("since")))
	if !ok {
		since.Version = -1
	}
	person := s.visitor.id
	if once {
		person = ""
	}
	viewer := s.room.Follow(since, person, fmt.Sprint(s.visitor.lang, s.watching))
	defer viewer.Close()

	s.Response().Header().Set(echo.HeaderContentType, "text/event-stream")
	s.Response().Header().Set("X-Accel-Buffering", "no") // for nginx
	heartbeat := time.NewTicker(heartbeatPeriod)
	defer heartbeat.Stop()
	for {
		s.tend()
		event, err := viewer.Frame(s.drawEvent)
		if errors.Is(err, room.ErrNotFound) || errors.Is(err, room.ErrAhead) {
			s.send(reloadEvent)
			return nil
		}
		if len(event) > 0 {
			s.server.metrics.frames.Inc()
		}
		if err != nil || !s.send(event) || once || !s.await(viewer, heartbeat) {
			return err
		}
	}
}

// await returns when there may be a new frame, or false when the stream is over.
func (s *seat) await(viewer *room.Viewer, heartbeat *time.Ticker) bool {
	select {
	case <-viewer.Wake():
		return true
	case <-heartbeat.C:
		return s.send(heartbeatEvent)
	case <-s.ctx().Done():
	case <-s.server.streaming.Done():
	}
	return false
}

// send reports whether the reader took the event in time.
func (s *seat) send(event []byte) bool {
	if len(event) == 0 {
		return true
	}
	_, err := s.Response().Write(event)
	return err == nil && http.NewResponseController(s.Response().Writer).Flush() == nil
}

// drawEvent renders a frame as one event. Every line gets its prefix, whichever way
// it ends, so no text in a fragment can start an event of its own.
func (s *seat) drawEvent(frame room.Frame) ([]byte, error) {
	html, err := s.drawFrame(frame)
	if err != nil || len(html) == 0 {
		return nil, err
	}
	html = bytes.ReplaceAll(html, []byte("\r\n"), []byte("\n"))
	html = bytes.ReplaceAll(html, []byte("\r"), []byte("\n"))
	html = bytes.ReplaceAll(html, []byte("\n"), []byte("\ndata: "))
	return fmt.Appendf(nil, "id: %s\ndata: %s\n\n", frame.Stamp, html), nil
}
