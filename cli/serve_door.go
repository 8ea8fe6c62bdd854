package cli

import (
	"context"
	"crypto/tls"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/grilla/grilla/handlers"
)

const (
	// shutdownGrace is how long the requests in progress get to finish after Ctrl-C.
	shutdownGrace = 500 * time.Millisecond
	// idleTimeout outlasts a proxy's usual minute, so that the proxy is the one to hang up.
	idleTimeout    = 75 * time.Second
	maxHeaderBytes = 64 << 10
)

// door is an address that the server listens on.
type door struct {
	listener net.Listener
	tls      *tls.Config // nil for plain HTTP
}

func (d *door) close() {
	if d != nil {
		_ = d.listener.Close() // serve may have closed it
	}
}

// serve answers requests until ctx ends.
func (d *door) serve(ctx context.Context, handler http.Handler, log *slog.Logger) error {
	server := &http.Server{
		Handler:        handler,
		TLSConfig:      d.tls,
		ReadTimeout:    handlers.Patience, // the app extends it for a body that keeps coming
		IdleTimeout:    idleTimeout,
		MaxHeaderBytes: maxHeaderBytes,
		HTTP2:          &http.HTTP2Config{WriteByteTimeout: handlers.Patience},
		ErrorLog:       slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() {
		if d.tls != nil {
			failed <- server.ServeTLS(d.listener, "", "")
		} else {
			failed <- server.Serve(d.listener)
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

func (d *door) urlAt(ip net.IP) string {
	address := net.TCPAddr{IP: ip, Port: d.listener.Addr().(*net.TCPAddr).Port}
	if d.tls != nil {
		return "https://" + address.String()
	}
	return "http://" + address.String()
}

func (d *door) ip() net.IP { return d.listener.Addr().(*net.TCPAddr).IP }

func (d *door) localURL() string {
	if d.ip().IsUnspecified() {
		return d.urlAt(net.IPv4(127, 0, 0, 1))
	}
	return d.urlAt(d.ip())
}

// networkURL returns where other machines find a door that is open on every interface, or "".
func (d *door) networkURL() string {
	if !d.ip().IsUnspecified() {
		return ""
	}
	interfaces, _ := net.Interfaces() // without them there is just no hint
	for _, each := range interfaces {
		addresses, _ := each.Addrs()
		for _, address := range addresses {
			own, ok := address.(*net.IPNet)
			if ok && each.Flags&net.FlagRunning != 0 && own.IP.To4() != nil && own.IP.IsGlobalUnicast() {
				return d.urlAt(own.IP)
			}
		}
	}
	return ""
}
