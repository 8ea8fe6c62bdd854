package load

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

// What one visitor may do to the server and to another visitor, whatever they ask for within the default limits.
const (
	mostMemory  = 1e9
	longestMove = 250 * time.Millisecond
)

// serveWithLimits starts the real program under its default limits.
func serveWithLimits(t testing.TB, db string) *process {
	t.Helper()
	path, err := binary()
	must(t, err)
	return start(t, exec.Command(path, "serve", "--addr", "127.0.0.1:0", "--db", db, "--log-level", "error"))
}

// withBystander runs load while another visitor, at the same address, makes twenty moves
// and one room a second. It fails if they are refused or kept waiting, or if the server takes too much memory.
func withBystander(b *testing.B, grilla *process, load func()) {
	b.Helper()
	c, room := grilla.visitor(), grilla.createPuzzles(1)[0]
	written, began := grilla.figure("io", "write_bytes"), time.Now()
	var slowest time.Duration
	ctx, stop := context.WithCancel(b.Context())
	var playing sync.WaitGroup
	playing.Go(func() {
		for turn := 0; ctx.Err() == nil; turn++ {
			asked := time.Now()
			err := c.paint(room, turn)
			if slowest = max(slowest, time.Since(asked)); err == nil && turn%20 == 19 {
				_, err = c.ask(http.MethodPost, "/retroscreen", "", http.StatusSeeOther)
			}
			if err != nil {
				b.Error("the bystander:", err)
				return
			}
			time.Sleep(50 * time.Millisecond)
		}
	})
	func() {
		defer playing.Wait()
		defer stop()
		load()
	}()
	memory := grilla.figure("status", "VmHWM") * 1024
	if memory > mostMemory || slowest > longestMove {
		b.Errorf("the server took %.0f MB, and the bystander waited %v", memory/1e6, slowest)
	}
	report(b, map[string]float64{
		"MB": memory / 1e6, "bystander-ms": milliseconds(slowest), "load-s": time.Since(began).Seconds(),
		"written-MB": (grilla.figure("io", "write_bytes") - written) / 1e6,
	})
}

// figure returns a named number from one of the files that Linux keeps about the process.
func (p *process) figure(file, name string) float64 {
	p.t.Helper()
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", p.cmd.Process.Pid, file))
	match := regexp.MustCompile(`(?m)^` + name + `:\s+(\d+)`).FindSubmatch(text)
	if match == nil {
		p.t.Skip("memory and writes are read from Linux's /proc")
	}
	value, err := strconv.ParseFloat(string(match[1]), 64)
	must(p.t, err)
	return value
}

// atOnce makes n requests together, and returns how many got each status.
func atOnce(n int, request func(i int) (status int)) map[int]int {
	statuses := make([]int, n)
	var asking sync.WaitGroup
	for i := range n {
		asking.Go(func() { statuses[i] = request(i) })
	}
	asking.Wait()
	counts := map[int]int{}
	for _, status := range statuses {
		counts[status]++
	}
	return counts
}

// wantServed fails unless some requests got that status. The others may have been refused for a limit, but for nothing else.
func wantServed(b *testing.B, counts map[int]int, status int) {
	b.Helper()
	refused := counts[http.StatusUnprocessableEntity] + counts[http.StatusTooManyRequests] + counts[http.StatusServiceUnavailable]
	all := 0
	for _, count := range counts {
		all += count
	}
	if counts[status] == 0 || counts[status]+refused < all {
		b.Errorf("the load got %v, want %d", counts, status)
	}
}

var oneAnswer = &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

// send makes a request on a connection of its own, and returns its status and where it leads. The status is 0 if no answer came.
func (p *process) send(ctx context.Context, method, path, mediaType, body string) (status int, location string) {
	request, err := http.NewRequestWithContext(ctx, method, "http://"+p.addr+path, strings.NewReader(body))
	if err != nil {
		return 0, ""
	}
	request.Close, request.Header = true, http.Header{"Content-Type": {mediaType}, "Accept-Encoding": {"gzip"}}
	response, err := oneAnswer.Do(request)
	if err != nil {
		return 0, ""
	}
	defer response.Body.Close()
	_, _ = io.Copy(io.Discard, response.Body)
	return response.StatusCode, response.Header.Get("Location")
}

func (p *process) get(ctx context.Context, path string) (status int) {
	status, _ = p.send(ctx, http.MethodGet, path, "", "")
	return status
}

// post takes a form that is encoded already, so that many requests can share a large one.
func (p *process) post(ctx context.Context, path, form string) (status int) {
	status, _ = p.send(ctx, http.MethodPost, path, formType, form)
	return status
}

const formType = "application/x-www-form-urlencoded"

func field(name, value string) string { return url.Values{name: {value}}.Encode() }

// asUpload returns the body of a form whose field "file" holds data.
func asUpload(data []byte) (mediaType, body string) {
	var form bytes.Buffer
	parts := multipart.NewWriter(&form)
	file, _ := parts.CreateFormFile("file", "upload") // writing to memory never fails
	_, _ = file.Write(data)
	_ = parts.Close()
	return parts.FormDataContentType(), form.String()
}
