package static

// Script is a script that a page loads.
type Script struct {
	URL       string
	Integrity string // set only for one that comes from another host
}

const htmxCDN = "https://cdn.jsdelivr.net/npm/htmx.org@4.0.1/dist/"

var pinnedHtmx = []struct {
	name   string
	remote Script
}{
	{"htmx/htmx.min.js", Script{htmxCDN + "htmx.min.js", "sha384-Qp9rdC8H7EqOoX+nR0P3RPG2Noji+qdwJlGpfzwQJsfOpp3sGwIdSP9xO3+UlEhn"}},
	{"htmx/hx-sse.min.js", Script{htmxCDN + "ext/hx-sse.min.js", "sha384-v8HvucQ+ohQhMg0arboXc5049yNR46QKMjphs7YDch+Wm7zpfK5XVS01f26mQDJV"}},
}

// Htmx returns htmx and its SSE extension: the embedded copies or, in a binary
// that was built without them, the same versions on their public CDN.
func Htmx() []Script {
	scripts := make([]Script, len(pinnedHtmx))
	for i, pinned := range pinnedHtmx {
		scripts[i] = pinned.remote
		if _, embedded := fingerprints()[pinned.name]; embedded {
			scripts[i] = Script{URL: URL(pinned.name)}
		}
	}
	return scripts
}

// Remote returns the URLs that pages load from another host; none when htmx is embedded.
func Remote() []string {
	var urls []string
	for _, script := range Htmx() {
		if script.Integrity != "" {
			urls = append(urls, script.URL)
		}
	}
	return urls
}
