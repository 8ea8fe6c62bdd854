package cli

import (
	"fmt"
	"io"
	"log/slog"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/grilla/grilla/internal/room"
)

// period is a length of time that may also be given in days. It is 0 if it was left empty.
type period struct{ length time.Duration }

func (p *period) UnmarshalText(flag []byte) (err error) {
	text := string(flag)
	if count, ok := strings.CutSuffix(text, "d"); ok {
		var days uint64
		days, err = strconv.ParseUint(count, 10, 16)
		p.length = time.Duration(days) * 24 * time.Hour
	} else if text != "" {
		p.length, err = time.ParseDuration(text)
	}
	if err != nil || p.length < 0 {
		return fmt.Errorf("%q is not a length of time, such as 90d or 12h", text)
	}
	return nil
}

// siteURL is a scheme and a host. It is nil if it was left empty.
type siteURL struct{ url *url.URL }

func (s *siteURL) UnmarshalText(flag []byte) error {
	if len(flag) == 0 {
		return nil
	}
	given, err := url.Parse(string(flag))
	if err != nil || given.Scheme != "http" && given.Scheme != "https" || given.Hostname() == "" {
		return fmt.Errorf("%q is not a URL such as https://grilla.example.org", flag)
	}
	if strings.Trim(given.Path, "/") != "" || given.RawQuery != "" || given.Fragment != "" || given.User != nil {
		return fmt.Errorf("%q must be a scheme and a host alone: Grilla is served from the root of its host", given.Redacted())
	}
	// Written as browsers write Host and Origin, with which it is compared.
	usualPort := map[string]string{"http": ":80", "https": ":443"}[given.Scheme]
	s.url = &url.URL{Scheme: given.Scheme, Host: strings.ToLower(strings.TrimSuffix(given.Host, usualPort))}
	return nil
}

// network is a range of addresses in CIDR notation, or a single one.
type network struct{ prefix netip.Prefix }

func (n *network) UnmarshalText(flag []byte) error {
	text := strings.TrimSpace(string(flag))
	if address, err := netip.ParseAddr(text); err == nil {
		n.prefix = netip.PrefixFrom(address.Unmap(), address.Unmap().BitLen())
	} else if n.prefix, err = netip.ParsePrefix(text); err != nil {
		return fmt.Errorf("%q is not an address such as 127.0.0.1 or a network such as 10.0.0.0/8", text)
	}
	return nil
}

// newLog returns the server's log. Nothing logs a room's link on purpose; one that an error quotes is blotted out.
func newLog(out io.Writer, format, level string) *slog.Logger {
	options := &slog.HandlerOptions{
		Level: map[string]slog.Level{"debug": slog.LevelDebug, "warn": slog.LevelWarn, "error": slog.LevelError}[level],
		ReplaceAttr: func(_ []string, attr slog.Attr) slog.Attr {
			if _, isError := attr.Value.Any().(error); isError || attr.Value.Kind() == slog.KindString {
				attr.Value = slog.StringValue(room.Redact(attr.Value.String()))
			}
			return attr
		},
	}
	if format == "json" {
		return slog.New(slog.NewJSONHandler(out, options))
	}
	return slog.New(slog.NewTextHandler(out, options))
}
