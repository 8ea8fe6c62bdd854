package store

import (
	"math"

	"golang.org/x/sys/windows"
)

// freeSpace returns how many bytes can be written in a folder; any number, if the system does not say.
func freeSpace(folder string) int64 {
	var free uint64
	name, err := windows.UTF16PtrFromString(folder)
	if err != nil || windows.GetDiskFreeSpaceEx(name, &free, nil, nil) != nil {
		return math.MaxInt64
	}
	return int64(free)
}

func maxFileSize() int64 { return math.MaxInt64 }
