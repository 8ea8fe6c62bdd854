package confine

import "golang.org/x/sys/unix"

const architecture = unix.AUDIT_ARCH_AARCH64

// This architecture has none of the older forms of calls.
var olderHarmless, olderIgnored, olderOpen []uint32
