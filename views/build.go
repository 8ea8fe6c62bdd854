package views

import (
	"runtime/debug"
	"sync"

	"github.com/grilla/grilla/static"
)

// BuildHeader is where a page names, in each request of its htmx, the [Build] that rendered it.
const BuildHeader = "Grilla-Build"

// Build names this program's views, scripts and styles. Replicas of one release agree on it, on any platform.
var Build = sync.OnceValue(func() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return static.Fingerprint() + "-" + info.Main.Version
	}
	return static.Fingerprint()
})
