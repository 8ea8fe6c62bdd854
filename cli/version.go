package cli

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
)

// version describes this build. Go stamps a binary with its checkout's tag, or else its commit.
func version() string {
	var stamped string
	if build, ok := debug.ReadBuildInfo(); ok {
		stamped = build.Main.Version
	}
	return fmt.Sprintf("grilla %s %s %s/%s", cmp.Or(stamped, "(devel)"), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
