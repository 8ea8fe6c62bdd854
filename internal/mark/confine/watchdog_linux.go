//go:build amd64 || arm64

package confine

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"
)

const (
	lookEvery = 10 * time.Millisecond
	// looksPerWalk is how many looks at the processes go with one at the disk, which costs more.
	looksPerWalk = 20
	// dyingTime bounds the wait for killed processes to be gone.
	dyingTime = 5 * time.Second
)

// watch kills a process group once it breaks a limit. The returned function, which is called after
// the group is killed, waits until it is gone. If it had filled the disk, the files that it added are removed.
func watch(group int, dir string, before diskUse, kill func()) (stop func() Limit) {
	stopped, broken := make(chan struct{}), make(chan Limit, 2)
	patrol := func(every time.Duration, look func() Limit) {
		ticker := time.NewTicker(every)
		defer ticker.Stop()
		for {
			select {
			case <-stopped:
				broken <- ""
				return
			case <-ticker.C:
				if limit := look(); limit != "" {
					kill()
					broken <- limit
					return
				}
			}
		}
	}
	go patrol(lookEvery, func() Limit { return processLimit(members(group)) })
	go patrol(looksPerWalk*lookEvery, func() Limit { return measureDisk(dir).limit(deletedBytes(members(group))) })
	return func() Limit {
		close(stopped)
		limit := max(<-broken, <-broken)
		for start := time.Now(); alive(group) && time.Since(start) < dyingTime; {
			time.Sleep(time.Millisecond)
		}
		if after := measureDisk(dir); after.limit(0) != "" {
			after.removeGrowth(before)
			return Disk
		}
		return limit
	}
}

// members lists the processes of a group, and stops at one too many.
func members(group int) (pids []string) {
	proc, err := os.Open("/proc")
	if err != nil {
		return nil
	}
	defer proc.Close()
	for len(pids) <= MaxProcesses {
		names, err := proc.Readdirnames(128)
		if err != nil {
			break
		}
		for _, name := range names {
			if pid, err := strconv.Atoi(name); err == nil {
				if its, _ := syscall.Getpgid(pid); its == group {
					pids = append(pids, name)
				}
			}
		}
	}
	return pids
}

func processLimit(pids []string) Limit {
	if len(pids) > MaxProcesses {
		return Processes
	}
	var threads, memory int
	for _, pid := range pids {
		use := readUse(pid)
		threads, memory = threads+use.threads, memory+use.memory
	}
	switch {
	case threads > MaxThreads:
		return Processes
	case memory > MaxMemory:
		return Memory
	}
	return ""
}

type processUse struct {
	running         bool
	threads, memory int
}

// readUse asks the first thread that still runs, as a process whose main thread has ended shows no memory.
func readUse(pid string) processUse {
	if use := readStat("/proc/" + pid); use.running || use.threads < 2 {
		return use
	}
	threads, _ := filepath.Glob("/proc/" + pid + "/task/*")
	for _, thread := range threads {
		if use := readStat(thread); use.running {
			return use
		}
	}
	return processUse{}
}

func readStat(folder string) processUse {
	stat, _ := os.ReadFile(folder + "/stat") // it may just have ended
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	const state, threads, residentPages = 0, 17, 21 // counted from after the name, as in proc_pid_stat(5)
	if len(fields) <= residentPages {
		return processUse{}
	}
	count, _ := strconv.Atoi(fields[threads])
	pages, _ := strconv.Atoi(fields[residentPages])
	return processUse{fields[state] != "Z", count, pages * os.Getpagesize()}
}

func alive(group int) bool {
	if syscall.Kill(-group, 0) != nil {
		return false
	}
	for _, pid := range members(group) {
		if readUse(pid).running {
			return true
		}
	}
	return false
}

// deletedBytes is the size of the files that processes have deleted and keep open.
func deletedBytes(pids []string) (total int64) {
	seen := map[uint64]bool{}
	for _, pid := range pids {
		files, _ := filepath.Glob("/proc/" + pid + "/fd/*")
		for _, file := range files {
			var info syscall.Stat_t
			if syscall.Stat(file, &info) == nil && info.Nlink == 0 && !seen[info.Ino] {
				seen[info.Ino], total = true, total+info.Size
			}
		}
	}
	return total
}

// diskUse is the size of each entry below a folder.
type diskUse struct {
	dir        string
	sizes      map[string]int64
	unreadable bool // a folder could not be listed, and may hold anything
}

func measureDisk(dir string) diskUse {
	use := diskUse{dir: dir, sizes: map[string]int64{}}
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			use.unreadable = use.unreadable || !os.IsNotExist(err)
		} else if info, err := entry.Info(); err == nil {
			use.sizes[path] = info.Size()
		} else if !os.IsNotExist(err) {
			use.unreadable, use.sizes[path] = true, 0
		}
		if len(use.sizes) > 2*MaxFiles {
			return fs.SkipAll
		}
		return nil
	})
	return use
}

func (u diskUse) limit(more int64) Limit {
	for _, size := range u.sizes {
		more += size
	}
	if more > MaxDisk || len(u.sizes) > MaxFiles || u.unreadable {
		return Disk
	}
	return ""
}

// removeGrowth removes what is new and the files that grew, so that the next command has its room again.
func (u diskUse) removeGrowth(before diskUse) {
	for path, size := range u.sizes {
		if was, existed := before.sizes[path]; !existed {
			_ = RemoveAll(path) // what stays counts against the next command
		} else if size > was {
			_ = os.Remove(path) // a folder that still holds something stays
		}
	}
}
