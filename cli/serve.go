package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"sync"

	"github.com/alecthomas/kong"
	"golang.org/x/sync/errgroup"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram/format"
	"github.com/grilla/grilla/handlers"
	"github.com/grilla/grilla/handlers/middleware"
	"github.com/grilla/grilla/internal/lan"
	"github.com/grilla/grilla/internal/play"
	"github.com/grilla/grilla/internal/store"
	"github.com/grilla/grilla/static"
)

type serveCommand struct {
	Addr      string `default:"127.0.0.1:8080" env:"GRILLA_ADDR" help:"help.addr"`
	DB        string `default:"grilla.db" env:"GRILLA_DB" help:"help.db"`
	Init      string `placeholder:"FILE" env:"GRILLA_INIT" help:"help.init"`
	RateLimit uint32 `default:"2000" env:"GRILLA_RATE_LIMIT" help:"help.rate_limit"`
	Retention period `placeholder:"TIME" env:"GRILLA_RETENTION" help:"help.retention"`

	PublicURL      siteURL   `placeholder:"URL" env:"GRILLA_PUBLIC_URL" help:"help.public_url"`
	TrustedProxies []network `placeholder:"IP" env:"GRILLA_TRUSTED_PROXIES" help:"help.trusted_proxies"`
	TLSCert        string    `placeholder:"FILE" env:"GRILLA_TLS_CERT" and:"tls" help:"help.tls_cert"`
	TLSKey         string    `placeholder:"FILE" env:"GRILLA_TLS_KEY" and:"tls" help:"help.tls_key"`

	MetricsAddr string `placeholder:"ADDR" env:"GRILLA_METRICS_ADDR" help:"help.metrics_addr"`
	LogFormat   string `default:"text" enum:"text,json" env:"GRILLA_LOG_FORMAT" help:"help.log_format"`
	LogLevel    string `default:"info" enum:"debug,info,warn,error" env:"GRILLA_LOG_LEVEL" help:"help.log_level"`
}

func (c *serveCommand) Run(ctx context.Context, call *kong.Context, t *terminal) (err error) {
	limitMemory()
	log := newLog(t.err, c.LogFormat, c.LogLevel)
	initFile, err := c.initFile(t)
	if err != nil {
		return err
	}
	// Whatever can be refused comes before the database, so that a wrong call creates no file.
	// A start by hand finds its port afterwards, once it knows that no other server has the database.
	byHand := c.byHand(call, t)
	var site *listener
	if !byHand {
		if site, err = c.listen(log); err != nil {
			return err
		}
	}
	defer func() { site.close() }()
	metrics, err := c.listenForMetrics()
	if err != nil {
		return err
	}
	defer metrics.close()

	db, err := store.Open(ctx, c.DB)
	if reason, _ := domain.Reason(err); byHand && reason.Key == "store.in_use" {
		return c.openRunning(ctx, t, err)
	} else if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	var settings lan.Settings
	if byHand {
		if site, settings, err = c.launch(t); err != nil {
			return err
		}
	}
	defer c.publishAddress(site)()
	db.KeepReserve()
	cookieKey, err := db.CookieKey(ctx)
	if err != nil {
		return err
	}
	service := play.New(play.Config{Store: db, Log: log, InitFile: initFile, Retention: c.Retention.length})
	defer service.Close()
	var app *handlers.Server
	ready := make(chan struct{})
	network := c.network(site, settings, func(ctx context.Context, socket net.Listener) {
		<-ready
		_ = (&listener{socket: socket}).serve(ctx, app, log) // it ends when the network closes its socket
	})
	app = handlers.New(handlers.Config{Play: service, CookieKey: cookieKey, Log: log, RateLimit: int(c.RateLimit), Proxies: c.proxies(), Network: network})
	close(ready)
	defer app.EndStreams()

	if remote := static.Remote(); len(remote) > 0 {
		log.Info("this binary was built without htmx, so pages load it from its CDN; `make build` embeds it", "from", remote[0])
	}
	if _, err := fmt.Fprintln(t.out, c.welcome(t, site, metrics, network)); err != nil {
		return err
	}
	if byHand {
		openBrowser(t, hostLink(site.localURL(), settings))
		t.notice(t.lang.T("serve.keep_open"))
	}
	servers, ctx := errgroup.WithContext(ctx)
	context.AfterFunc(ctx, app.EndStreams)
	servers.Go(func() error { return site.serve(ctx, app, log) })
	if network != nil {
		servers.Go(func() error { network.Run(ctx); return nil })
	}
	if metrics != nil {
		routes := http.NewServeMux()
		routes.Handle("GET /metrics", http.TimeoutHandler(app.Metrics(), middleware.Patience, ""))
		servers.Go(func() error { return metrics.serve(ctx, routes, log) })
	}
	return servers.Wait()
}

// network returns the server's place on the local network, or nil if it has one fixed address.
func (c *serveCommand) network(site *listener, launched lan.Settings, serve func(context.Context, net.Listener)) *lan.Network {
	switch {
	case launched.Port != 0:
		return lan.New(lan.Config{Scheme: site.scheme(), Settings: launched, Serve: serve})
	case site.ip().IsUnspecified() && c.PublicURL.url == nil:
		return lan.New(lan.Config{Scheme: site.scheme(), Settings: lan.Settings{Port: site.port()}})
	}
	return nil
}

func (c *serveCommand) proxies() middleware.Proxies {
	proxies := middleware.Proxies{PublicURL: c.PublicURL.url}
	for _, proxy := range c.TrustedProxies {
		proxies.Trusted = append(proxies.Trusted, proxy.prefix)
	}
	return proxies
}

// initFile returns the reader of --init's puzzle, which it has checked once, or nil without that flag.
func (c *serveCommand) initFile(t *terminal) (func() (string, []byte, error), error) {
	if c.Init == "" {
		return nil, nil
	}
	read := func() ([]byte, error) { return t.read(c.Init) }
	if c.Init == "-" { // standard input cannot be read afresh
		read = sync.OnceValues(read)
	}
	initFile := func() (string, []byte, error) {
		data, err := read()
		return c.Init, data, err
	}
	return initFile, checkPuzzleFile(initFile())
}

func checkPuzzleFile(name string, data []byte, err error) error {
	if err != nil {
		return err
	}
	_, err = format.Read(name, data)
	if reason, refused := domain.Reason(err); refused {
		return &domain.Refusal{Message: inFile(name, reason)}
	}
	return err
}

func (c *serveCommand) listen(log *slog.Logger) (site *listener, err error) {
	site = &listener{}
	if c.TLSCert != "" || c.TLSKey != "" {
		if site.tls, err = newTLSConfig(c.TLSCert, c.TLSKey, log); err != nil {
			return nil, err
		}
	}
	if site.socket, err = net.Listen("tcp", c.Addr); err != nil {
		return nil, domain.Refuse("serve.cannot_listen", "Address", c.Addr, "Error", listenCause(err))
	}
	return site, nil
}

// listenForMetrics returns nil if they were not asked for.
func (c *serveCommand) listenForMetrics() (*listener, error) {
	if c.MetricsAddr == "" {
		return nil, nil
	}
	socket, err := net.Listen("tcp", c.MetricsAddr)
	if err != nil {
		return nil, domain.Refuse("serve.cannot_listen_metrics", "Address", c.MetricsAddr, "Error", listenCause(err))
	}
	return &listener{socket: socket}, nil
}

// listenCause strips an error of the address that its refusal gives anyway.
func listenCause(err error) error {
	if op, ok := errors.AsType[*net.OpError](err); ok {
		return op.Err
	}
	return err
}

// welcome says where the server is. Its first line is the address to open on this machine.
func (c *serveCommand) welcome(t *terminal, site, metrics *listener, network *lan.Network) string {
	lines := []string{t.lang.T("serve.ready", "URL", site.localURL())}
	if c.PublicURL.url != nil {
		lines = append(lines, t.lang.T("serve.public", "URL", c.PublicURL.url))
	} else if network != nil && network.Origin() != "" {
		lines = append(lines, t.lang.T("serve.on_network", "URL", network.Origin()))
	}
	if metrics != nil {
		lines = append(lines, t.lang.T("serve.metrics", "URL", metrics.localURL()+"/metrics"))
	}
	return strings.Join(lines, "\n")
}
