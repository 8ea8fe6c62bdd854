package cli

import (
	"crypto/tls"
	"log/slog"
	"os"
	"sync"
	"time"

	"github.com/grilla/grilla/domain"
)

// certificate is a pair of files that is read again when it changes, so a renewal needs no restart.
type certificate struct {
	certFile, keyFile string
	log               *slog.Logger

	mu      sync.Mutex
	current *tls.Certificate
	tried   [2]time.Time // when the files that were last read had been written
}

func newTLSConfig(certFile, keyFile string, log *slog.Logger) (*tls.Config, error) {
	c := &certificate{certFile: certFile, keyFile: keyFile, log: log}
	if err := c.read(); err != nil {
		return nil, domain.Refuse("serve.bad_certificate", "Certificate", certFile, "Key", keyFile, "Error", err)
	}
	return &tls.Config{GetCertificate: c.get}, nil
}

func (c *certificate) get(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.written() != c.tried {
		if err := c.read(); err != nil { // perhaps only one of the two is renewed yet
			c.log.Warn("keeping the previous certificate", "error", err)
		}
	}
	return c.current, nil
}

func (c *certificate) read() error {
	c.tried = c.written()
	pair, err := tls.LoadX509KeyPair(c.certFile, c.keyFile)
	if err == nil {
		c.current = &pair
	}
	return err
}

func (c *certificate) written() (times [2]time.Time) {
	for i, name := range []string{c.certFile, c.keyFile} {
		if info, err := os.Stat(name); err == nil {
			times[i] = info.ModTime()
		}
	}
	return times
}
