//go:build linux || darwin || freebsd

package store

import (
	"math"
	"syscall"
)

// freeSpace returns how many bytes can be written in a folder; any number, if the system does not say.
func freeSpace(folder string) int64 {
	var disk syscall.Statfs_t
	if syscall.Statfs(folder, &disk) != nil || disk.Blocks == 0 {
		return math.MaxInt64
	}
	return int64(disk.Bavail) * int64(disk.Bsize) //nolint:unconvert // the types differ between systems
}

// maxFileSize returns the limit that `ulimit -f` sets.
func maxFileSize() int64 {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit) != nil {
		return math.MaxInt64
	}
	return int64(min(limit.Cur, math.MaxInt64))
}
