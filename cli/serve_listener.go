package cli

import (
	"context"
	"crypto/tls"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/grilla/grilla/handlers/middleware"
)

const (
	// shutdownGrace is how long the requests in progress get to finish after Ctrl-C.
	shutdownGrace = 500 * time.Millisecond
	// idleTimeout outlasts a proxy's usual minute, so that the proxy is the one to hang up.
	idleTimeout    = 75 * time.Second
	maxHeaderBytes = 64 << 10
)

// listener is an address that the server listens on.
type listener struct {
	socket net.Listener
	tls    *tls.Config // nil for plain HTTP
}

func (l *listener) close() {
	if l != nil {
		_ = l.socket.Close() // serve may have closed it
	}
}

// serve answers requests until ctx ends.
func (l *listener) serve(ctx context.Context, handler http.Handler, log *slog.Logger) error {
	server := &http.Server{
		Handler:        handler,
		TLSConfig:      l.tls,
		ReadTimeout:    middleware.Patience, // the app extends it for a body that keeps coming
		IdleTimeout:    idleTimeout,
		MaxHeaderBytes: maxHeaderBytes,
		HTTP2:          &http.HTTP2Config{WriteByteTimeout: middleware.Patience},
		ErrorLog:       slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() {
		if l.tls != nil {
			failed <- server.ServeTLS(l.socket, "", "")
		} else {
			failed <- server.Serve(l.socket)
		}
	}()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if server.Shutdown(grace) != nil {
		return server.Close()
	}
	return nil
}

func (l *listener) scheme() string {
	if l.tls != nil {
		return "https"
	}
	return "http"
}

func (l *listener) ip() net.IP { return l.socket.Addr().(*net.TCPAddr).IP }

func (l *listener) port() int { return l.socket.Addr().(*net.TCPAddr).Port }

func (l *listener) localURL() string {
	address := net.TCPAddr{IP: l.ip(), Port: l.port()}
	if address.IP.IsUnspecified() {
		address.IP = net.IPv4(127, 0, 0, 1)
	}
	return l.scheme() + "://" + address.String()
}
