package cli

import (
	"bufio"
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"math/big"
	"net"
	"net/http"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"
	"time"
)

// served is the program serving from a folder of its own.
type served struct {
	t      *testing.T
	out    *bufio.Reader
	url    string
	client http.Client
	stop   func() (log string)
}

func serveWith(t *testing.T, flags ...string) *served {
	t.Helper()
	t.Setenv("LC_ALL", "C")
	ctx, cancel := context.WithCancel(t.Context())
	out, stdout := io.Pipe()
	var log strings.Builder
	ended := make(chan int, 1)
	go func() {
		defer close(ended)
		defer stdout.Close()
		ended <- Run(ctx, append([]string{"grilla", "--addr", "127.0.0.1:0", "--db", t.TempDir() + "/grilla.db"}, flags...), nil, stdout, &log)
	}()
	s := &served{t: t, out: bufio.NewReader(out), stop: func() string {
		cancel()
		if status := <-ended; status != 0 {
			t.Errorf("status %d: %s", status, &log)
		}
		return log.String()
	}}
	s.client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	s.url = s.nextURL()
	t.Cleanup(func() { s.stop() })
	return s
}

// nextURL returns the address in the next line that the server printed.
func (s *served) nextURL() string {
	s.t.Helper()
	line, _ := s.out.ReadString('\n')
	url := regexp.MustCompile(`https?://\S+`).FindString(line)
	if url == "" {
		s.t.Fatalf("no address in %q: %s", line, s.stop())
	}
	return url
}

// ask sends a request with no body, and returns its answer already read.
func (s *served) ask(method, url string) (response http.Response, body string) {
	s.t.Helper()
	request, _ := http.NewRequest(method, url, nil)
	got, err := s.client.Do(request)
	if err != nil {
		s.t.Fatal(err)
	}
	defer got.Body.Close()
	text, _ := io.ReadAll(got.Body)
	return *got, string(text)
}

func (s *served) newRoom() (url string) {
	response, _ := s.ask(http.MethodPost, s.url+"/nonogram")
	return s.url + response.Header.Get("Location")
}

func TestTheLogIsStructuredAndHoldsNoLink(t *testing.T) {
	s := serveWith(t, "--log-format", "json", "--log-level", "debug")
	room := s.newRoom()
	for _, rest := range []string{"", "/state.json", "/moves", "/nothing", "?since=" + path.Base(room)} {
		s.ask(http.MethodGet, room+rest)
	}
	log := s.stop()
	for line := range strings.Lines(log) {
		if !json.Valid([]byte(line)) || strings.Contains(line, path.Base(room)) {
			t.Errorf("the log has: %s", line)
		}
	}
	if !strings.Contains(log, `"route":"/nonogram/:id/state.json","status":200`) {
		t.Errorf("the log is: %s", log)
	}

	var quoting strings.Builder
	newLog(&quoting, "text", "info").Error("at "+room, "error", fmt.Errorf("no %s", room), "text", room)
	if strings.Count(quoting.String(), "/nonogram/[link]") != 3 {
		t.Errorf("the log has: %s", &quoting)
	}
}

func TestMetricsHaveAnAddressOfTheirOwn(t *testing.T) {
	t.Setenv("GRILLA_METRICS_ADDR", "127.0.0.1:0")
	s := serveWith(t)
	metrics := s.nextURL()
	s.newRoom()
	if _, body := s.ask(http.MethodGet, metrics); strings.HasPrefix(metrics, s.url+"/") || !strings.Contains(body, "grilla_rooms_in_memory 1") {
		t.Errorf("%s says: %s", metrics, body)
	}
}

func TestHostingFlagsReachTheApp(t *testing.T) {
	s := serveWith(t, "--public-url", "HTTPS://Grilla.Example:443/", "--retention", "1s", "--trusted-proxies", "::1,10.0.0.0/8")
	room := s.newRoom()
	if _, page := s.ask(http.MethodGet, room); !strings.Contains(page, "https://grilla.example/nonogram/"+path.Base(room)) {
		t.Error("the page does not share the public URL")
	}
	// Each look at the room counts as opening it.
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(1500 * time.Millisecond) {
		if response, _ := s.ask(http.MethodGet, room); response.StatusCode == http.StatusNotFound {
			break
		} else if time.Now().After(deadline) {
			t.Fatal("the idle room is still there")
		}
	}
}

// writeCertificate writes cert.pem and key.pem for 127.0.0.1, and adds the certificate to trusted.
func writeCertificate(t *testing.T, serial int64, trusted *x509.CertPool) {
	t.Helper()
	key, _ := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	template := &x509.Certificate{SerialNumber: big.NewInt(serial), NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}
	cert, _ := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	private, _ := x509.MarshalPKCS8PrivateKey(key)
	for name, block := range map[string]*pem.Block{"cert.pem": {Type: "CERTIFICATE", Bytes: cert}, "key.pem": {Type: "PRIVATE KEY", Bytes: private}} {
		text := pem.EncodeToMemory(block)
		trusted.AppendCertsFromPEM(text)
		if err := os.WriteFile(name, text, 0o600); err != nil {
			t.Fatal(err)
		}
		_ = os.Chtimes(name, time.Time{}, time.Unix(serial, 0)) // some file systems keep whole seconds
	}
}

func TestTLSBringsHTTP2AndFollowsRenewals(t *testing.T) {
	t.Chdir(t.TempDir())
	trusted := x509.NewCertPool()
	writeCertificate(t, 1, trusted)
	s := serveWith(t, "--tls-cert", "cert.pem", "--tls-key", "key.pem")
	wantSerial := func(serial int64) {
		t.Helper()
		s.client.Transport = &http.Transport{TLSClientConfig: &tls.Config{RootCAs: trusted}, ForceAttemptHTTP2: true}
		defer s.client.CloseIdleConnections()
		got, _ := s.ask(http.MethodGet, s.url)
		if got.ProtoMajor != 2 || !got.Cookies()[0].Secure || got.TLS.PeerCertificates[0].SerialNumber.Int64() != serial {
			t.Errorf("want certificate %d, HTTP/2 and a secure cookie: %+v", serial, got)
		}
	}
	wantSerial(1)
	writeCertificate(t, 2, trusted)
	wantSerial(2)
	if err := os.WriteFile("key.pem", []byte("half written"), 0o600); err != nil {
		t.Fatal(err)
	}
	wantSerial(2)
}

func TestAnOpenStreamEndsCleanlyAtShutdown(t *testing.T) {
	s := serveWith(t)
	stream, err := s.client.Get(s.newRoom() + "/events")
	if err != nil {
		t.Fatal(err)
	}
	defer stream.Body.Close()
	s.stop()
	if _, err := io.ReadAll(stream.Body); err != nil {
		t.Errorf("the stream was cut: %v", err)
	}
}

func TestAServerThatCannotStartSaysWhyAndCreatesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	for _, c := range []struct {
		flags  string
		status int
		says   string
	}{
		{"--addr " + taken.Addr().String(), 1, "another address with --addr"},
		{"--metrics-addr " + taken.Addr().String(), 1, "another address with --metrics-addr"},
		{"--tls-cert none.pem --tls-key none.key", 1, "none.pem"},
		{"--tls-cert none.pem", 2, "--tls-key"},
		{"--init none.pl", 1, "no file named none.pl"},
		{"--init " + os.DevNull, 1, os.DevNull},
		{"--retention 90", 2, "such as 90d"},
		{"--retention=-1h", 2, "such as 90d"},
		{"--rate-limit=-1", 2, "--rate-limit"},
		{"--public-url grilla.example", 2, "such as https://"},
		{"--public-url https://school.example/grilla", 2, "root of its host"},
		{"--trusted-proxies nginx", 2, "10.0.0.0/8"},
		{"--log-level loud", 2, "debug"},
	} {
		got := grilla(t, "", append([]string{"serve", "--addr", "127.0.0.1:0"}, strings.Fields(c.flags)...)...)
		if left, _ := os.ReadDir("."); got.status != c.status || !strings.Contains(got.err, c.says) || got.out != "" || len(left) > 0 {
			t.Errorf("%s: got %+v, and the files %v", c.flags, got, left)
		}
	}
}

func TestRetentionIsGivenInDaysOrAsADuration(t *testing.T) {
	for text, want := range map[string]time.Duration{"90d": 2160 * time.Hour, "1h30m": 90 * time.Minute, "0": 0, "": 0} {
		var p period
		if err := p.UnmarshalText([]byte(text)); err != nil || p.length != want {
			t.Errorf("%q: got %v, %v", text, p.length, err)
		}
	}
}

func TestVersionNamesTheBuild(t *testing.T) {
	if got := grilla(t, "", "--version"); got.status != 0 || !regexp.MustCompile(`^grilla \S+ go1\.\S+ \w+/\w+\n$`).MatchString(got.out) {
		t.Errorf("got %+v", got)
	}
}
