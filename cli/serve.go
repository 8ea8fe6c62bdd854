package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/handlers"
	"github.com/grilla/grilla/internal/store"
	"github.com/grilla/grilla/static"
)

// shutdownGrace is how long the requests in progress get to finish after Ctrl-C.
const shutdownGrace = 500 * time.Millisecond

type serveCommand struct {
	Addr string `default:"127.0.0.1:8080" env:"GRILLA_ADDR" help:"Address to listen on; :8080 serves the whole network."`
	DB   string `default:"grilla.db" env:"GRILLA_DB" help:"SQLite file, or a postgres:// URL."`
	Init string `placeholder:"FILE" env:"GRILLA_INIT" help:"Puzzle that a new nonogram room starts with, read afresh each time."`
}

func (c *serveCommand) Run(ctx context.Context, t *terminal) (err error) {
	log := slog.New(slog.NewTextHandler(t.err, nil))
	config := handlers.Config{Log: log}
	if c.Init != "" {
		config.InitFile = func() (string, []byte, error) {
			data, err := t.read(c.Init)
			return c.Init, data, err
		}
	}
	listener, err := net.Listen("tcp", c.Addr)
	if err != nil {
		return domain.Refuse("serve.cannot_listen", "Address", c.Addr, "Error", err)
	}
	defer listener.Close()
	db, err := store.Open(ctx, c.DB)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	config.Store = db
	if config.CookieKey, err = db.CookieKey(ctx); err != nil {
		return err
	}
	app := handlers.New(config)
	defer app.Close()

	if remote := static.Remote(); len(remote) > 0 {
		log.Info("this binary was built without htmx, so pages load it from its CDN; `make build` embeds it", "from", remote[0])
	}
	server := &http.Server{Handler: app, ReadHeaderTimeout: 10 * time.Second}
	server.RegisterOnShutdown(app.EndStreams)
	if _, err := fmt.Fprintln(t.out, t.lang.T("serve.ready", "URL", "http://"+listener.Addr().String())); err != nil {
		return err
	}
	return serveUntil(ctx, server, listener)
}

func serveUntil(ctx context.Context, server *http.Server, listener net.Listener) error {
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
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
