package handlers

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"runtime/debug"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/internal/play"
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

// feed is one page's stream of frames.
type feed struct {
	page   *roomRequest
	viewer play.Viewer
	write  func(event []byte) error
	done   func() // with the limits
}

// stream sends the room's frames as server-sent events, until either side leaves.
// With the header Grilla-Stream: once, it ends after the frame that catches up.
func streamRoom(r *roomRequest) error {
	request, response := r.Request(), r.Response()
	done, err := r.server.limits.OpenStream(request)
	if err != nil {
		return err
	}
	once := request.Header.Get(streamHeader) == "once"
	since, ok := room.ParseStamp(cmp.Or(request.Header.Get("Last-Event-ID"), r.QueryParam("since")))
	if !ok {
		since.Version = -1
	}
	control := http.NewResponseController(response.Writer)
	f := &feed{page: r, done: done, viewer: r.room.Follow(since, !once, fmt.Sprint(r.visitor.Lang, r.room.Watching()))}
	f.write = func(event []byte) error {
		_, err := response.Write(event)
		return cmp.Or(err, control.Flush())
	}

	response.Header().Set(echo.HeaderContentType, "text/event-stream")
	response.Header().Set("X-Accel-Buffering", "no") // for nginx
	if !once && request.ProtoMajor == 1 {
		response.Header().Set("Transfer-Encoding", "identity") // not chunked: it ends with its connection
	}
	if !f.sendFrame() || once {
		f.close()
		return nil
	}
	if conn, _, err := control.Hijack(); err == nil {
		f.takeOver(conn)
	} else { // HTTP/2 shares its connection
		f.run(request.Context())
	}
	return nil
}

// takeOver goes on with the stream after its handler has returned. That frees
// net/http's buffers and the handler's deep stack, which are most of what a viewer would cost.
func (f *feed) takeOver(conn net.Conn) {
	f.page.Context = nil // Echo reuses it
	f.write = func(event []byte) error {
		if err := conn.SetWriteDeadline(time.Now().Add(f.page.server.bodies.Patience)); err != nil {
			return err
		}
		_, err := conn.Write(event)
		return err
	}
	connected, hangUp := context.WithCancel(context.Background())
	go func() {
		defer hangUp()
		_, _ = conn.Read(make([]byte, 1)) // a page has nothing more to say, so this waits until it leaves
	}()
	go func() {
		defer conn.Close()
		f.run(connected)
	}()
}

// run sends frames as they come, until ctx or the server's streams end.
func (f *feed) run(ctx context.Context) {
	defer f.close()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(f.page.server.streaming, cancel)()
	heartbeat := time.NewTicker(heartbeatPeriod)
	defer heartbeat.Stop()
	for open := true; open; {
		select {
		case <-f.viewer.Wake():
			open = f.sendFrame()
		case <-heartbeat.C:
			open = f.write(heartbeatEvent) == nil
		case <-ctx.Done():
			open = false
		}
	}
}

// sendFrame sends what the page lacks, if anything, and reports whether the stream goes on.
func (f *feed) sendFrame() bool {
	server := f.page.server
	event, err := f.nextEvent()
	switch {
	case errors.Is(err, room.ErrNotFound), errors.Is(err, room.ErrAhead):
		_ = f.write(reloadEvent) // it is the last word anyway
		return false
	case err != nil:
		server.log.Error("cannot render a frame", "kind", f.page.room.KindName(), "error", err)
		return false
	case len(event) == 0:
		return true
	}
	server.countFrame()
	return f.write(event) == nil
}

// nextEvent turns a panic into an error, as a stream may have outlived its handler and the middleware around that.
func (f *feed) nextEvent() (event []byte, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return f.viewer.Frame(f.page.renderEvent)
}

func (f *feed) close() {
	f.viewer.Close()
	f.done()
}

var dataLines = strings.NewReplacer("\r\n", "\ndata: ", "\r", "\ndata: ", "\n", "\ndata: ")

// renderEvent renders a frame as one event. Every line gets its prefix, whichever way
// it ends, so no text in a fragment can start an event of its own.
func (r *roomRequest) renderEvent(g play.Game, frame room.Frame) ([]byte, error) {
	data, err := r.renderFrame(context.Background(), g, frame) // it is for all the viewers, whoever leaves
	if err != nil || len(data) == 0 {
		return nil, err
	}
	if bytes.ContainsRune(data, '\n') || bytes.ContainsRune(data, '\r') {
		data = []byte(dataLines.Replace(string(data)))
	}
	return fmt.Appendf(nil, "id: %s\ndata: %s\n\n", frame.Stamp, data), nil
}
