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

	"golang.org/x/sync/errgroup"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram/format"
	"github.com/grilla/grilla/handlers"
	"github.com/grilla/grilla/internal/store"
	"github.com/grilla/grilla/static"
)

type serveCommand struct {
	Addr      string `default:"127.0.0.1:8080" env:"GRILLA_ADDR" help:"Address to listen on; :8080 serves the whole network."`
	DB        string `default:"grilla.db" env:"GRILLA_DB" help:"SQLite file, or a postgres:// URL."`
	Init      string `placeholder:"FILE" env:"GRILLA_INIT" help:"Puzzle that a new nonogram room starts with, read afresh each time."`
	RateLimit uint32 `default:"2000" env:"GRILLA_RATE_LIMIT" help:"Requests a second from one address; 0 turns rate limits off."`
	Retention period `placeholder:"TIME" env:"GRILLA_RETENTION" help:"Delete the rooms that nobody has used for this long, such as 90d. Without it they are kept."`

	PublicURL      siteURL   `placeholder:"URL" env:"GRILLA_PUBLIC_URL" help:"Address that shared links start with, such as https://grilla.example.org."`
	TrustedProxies []network `placeholder:"IP" env:"GRILLA_TRUSTED_PROXIES" help:"Addresses or networks whose X-Forwarded-For and X-Forwarded-Proto are believed."`
	TLSCert        string    `placeholder:"FILE" env:"GRILLA_TLS_CERT" and:"tls" help:"Certificate chain in PEM, to serve HTTPS and HTTP/2."`
	TLSKey         string    `placeholder:"FILE" env:"GRILLA_TLS_KEY" and:"tls" help:"The certificate's private key in PEM."`

	MetricsAddr string `placeholder:"ADDR" env:"GRILLA_METRICS_ADDR" help:"Address on which to serve /metrics to Prometheus."`
	LogFormat   string `default:"text" enum:"text,json" env:"GRILLA_LOG_FORMAT" help:"Format of the log: text or json."`
	LogLevel    string `default:"info" enum:"debug,info,warn,error" env:"GRILLA_LOG_LEVEL" help:"Least level to log: debug (every request), info, warn or error."`
}

func (c *serveCommand) Run(ctx context.Context, t *terminal) (err error) {
	log := newLog(t.err, c.LogFormat, c.LogLevel)
	config, err := c.config(t, log)
	if err != nil {
		return err
	}
	// Whatever can be refused comes before the database, so that a wrong call creates no file.
	site, metrics, err := c.listen(log)
	if err != nil {
		return err
	}
	defer site.close()
	defer metrics.close()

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
	if _, err := fmt.Fprintln(t.out, c.welcome(t, site, metrics)); err != nil {
		return err
	}
	servers, ctx := errgroup.WithContext(ctx)
	context.AfterFunc(ctx, app.EndStreams)
	servers.Go(func() error { return site.serve(ctx, app, log) })
	if metrics != nil {
		routes := http.NewServeMux()
		routes.Handle("GET /metrics", http.TimeoutHandler(app.Metrics(), handlers.Patience, ""))
		servers.Go(func() error { return metrics.serve(ctx, routes, log) })
	}
	return servers.Wait()
}

func (c *serveCommand) config(t *terminal, log *slog.Logger) (handlers.Config, error) {
	config := handlers.Config{Log: log, RateLimit: int(c.RateLimit), Retention: c.Retention.length, PublicURL: c.PublicURL.url}
	for _, proxy := range c.TrustedProxies {
		config.TrustedProxies = append(config.TrustedProxies, proxy.prefix)
	}
	if c.Init != "" {
		read := func() ([]byte, error) { return t.read(c.Init) }
		if c.Init == "-" { // standard input cannot be read afresh
			read = sync.OnceValues(read)
		}
		config.InitFile = func() (string, []byte, error) {
			data, err := read()
			return c.Init, data, err
		}
		return config, checkPuzzleFile(config.InitFile())
	}
	return config, nil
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

// listen opens the site's door, and the one for metrics if it was asked for.
func (c *serveCommand) listen(log *slog.Logger) (site, metrics *door, err error) {
	site = &door{}
	if c.TLSCert != "" || c.TLSKey != "" {
		if site.tls, err = newTLSConfig(c.TLSCert, c.TLSKey, log); err != nil {
			return nil, nil, err
		}
	}
	if site.listener, err = net.Listen("tcp", c.Addr); err != nil {
		return nil, nil, domain.Refuse("serve.cannot_listen", "Address", c.Addr, "Error", listenCause(err))
	}
	if c.MetricsAddr == "" {
		return site, nil, nil
	}
	metrics = &door{}
	if metrics.listener, err = net.Listen("tcp", c.MetricsAddr); err != nil {
		site.close()
		return nil, nil, domain.Refuse("serve.cannot_listen_metrics", "Address", c.MetricsAddr, "Error", listenCause(err))
	}
	return site, metrics, nil
}

// listenCause strips an error of the address that its refusal gives anyway.
func listenCause(err error) error {
	if op, ok := errors.AsType[*net.OpError](err); ok {
		return op.Err
	}
	return err
}

// welcome says where the server is. Its first line is the address to open on this machine.
func (c *serveCommand) welcome(t *terminal, site, metrics *door) string {
	lines := []string{t.lang.T("serve.ready", "URL", site.localURL())}
	if c.PublicURL.url != nil {
		lines = append(lines, t.lang.T("serve.public", "URL", c.PublicURL.url))
	} else if url := site.networkURL(); url != "" {
		lines = append(lines, t.lang.T("serve.on_network", "URL", url))
	}
	if metrics != nil {
		lines = append(lines, t.lang.T("serve.metrics", "URL", metrics.localURL()+"/metrics"))
	}
	return strings.Join(lines, "\n")
}
