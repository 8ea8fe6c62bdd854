//go:build amd64 || arm64

package confine

import (
	"os"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A filter is a piece of a seccomp program. One that decides ends in a verdict on every path.
type filter = []unix.SockFilter

const (
	newNamespaces = unix.CLONE_NEWUSER | unix.CLONE_NEWNS | unix.CLONE_NEWPID | unix.CLONE_NEWNET |
		unix.CLONE_NEWIPC | unix.CLONE_NEWUTS | unix.CLONE_NEWCGROUP
	everyBit = 1<<32 - 1

	// Requests of ioctl that x/sys does not name.
	fionbio, fionclex, fioclex = 0x5421, 0x5450, 0x5451
)

// filterCalls leaves this thread the system calls that ordinary programs need. Any other fails as one
// that the kernel lacks, so a call of a later kernel is denied too, and libraries fall back on an older one.
func filterCalls(landlockVersion int) error {
	allow, deny := verdict(unix.SECCOMP_RET_ALLOW), fail(unix.EPERM)
	// Before Landlock knew truncation, opening a file to read could empty it.
	open := func(flags int) filter {
		return ifArgument(flags, unix.O_TRUNC|unix.O_ACCMODE, []uint32{unix.O_TRUNC, unix.O_TRUNC | unix.O_ACCMODE}, fail(unix.EACCES), allow)
	}
	signal, truncate := allow, allow
	if landlockVersion < landlockSignals {
		self := uint32(os.Getpid())
		signal = ifArgument(0, everyBit, []uint32{0, self, -self}, allow, deny)
	}
	if landlockVersion < landlockTruncate {
		truncate = deny
	}
	program := slices.Concat(
		load(4), unless(architecture, verdict(unix.SECCOMP_RET_KILL_PROCESS)),
		load(0),
		on(allow, slices.Concat(harmless, olderHarmless)...),
		on(fail(0), slices.Concat(ignored, olderIgnored)...),
		on(fail(unix.EOPNOTSUPP), unsupported...),
		on(open(2), unix.SYS_OPENAT),
		on(open(1), olderOpen...),
		on(truncate, unix.SYS_TRUNCATE),
		on(signal, unix.SYS_KILL, unix.SYS_TKILL, unix.SYS_TGKILL),
		on(fail(unix.EACCES), unix.SYS_SOCKET),
		// A pair of datagram sockets could send to any other. These two kinds only reach each other.
		on(ifArgument(1, 0xf, []uint32{unix.SOCK_STREAM, unix.SOCK_SEQPACKET}, allow, deny), unix.SYS_SOCKETPAIR),
		on(ifArgument(0, newNamespaces|unix.CLONE_PARENT, []uint32{0}, allow, deny), unix.SYS_CLONE),
		on(ifArgument(0, everyBit, []uint32{0}, allow, deny), unix.SYS_PRLIMIT64),
		// These would signal another process, or hold up its files.
		on(ifArgument(1, everyBit, []uint32{unix.F_SETOWN, unix.F_SETOWN_EX, unix.F_SETLEASE}, deny, allow), unix.SYS_FCNTL),
		// These would hide its open files from the watchdog, or let it outlive the marker.
		on(ifArgument(0, everyBit, []uint32{unix.PR_SET_DUMPABLE, unix.PR_SET_PDEATHSIG}, fail(0), allow), unix.SYS_PRCTL),
		on(ifArgument(1, everyBit, []uint32{unix.TCGETS, unix.TCGETS2, unix.TIOCGWINSZ, unix.TIOCINQ, fionbio, fionclex, fioclex},
			allow, fail(unix.ENOTTY)), unix.SYS_IOCTL),
		fail(unix.ENOSYS),
	)
	whole := unix.SockFprog{Len: uint16(len(program)), Filter: &program[0]}
	_, _, errno := unix.Syscall(unix.SYS_PRCTL, unix.PR_SET_SECCOMP, unix.SECCOMP_MODE_FILTER, uintptr(unsafe.Pointer(&whole)))
	return asError(errno)
}

func verdict(action uint32) filter { return filter{{Code: unix.BPF_RET | unix.BPF_K, K: action}} }

func fail(errno unix.Errno) filter { return verdict(unix.SECCOMP_RET_ERRNO | uint32(errno)) }

// load reads a word of the kernel's seccomp_data: the call at 0, the architecture at 4, and the arguments from 16.
func load(offset int) filter {
	return filter{{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: uint32(offset)}}
}

const jumpIfEqual = unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K

// on decides if the loaded word is one of the values, and otherwise goes on.
func on(decide filter, values ...uint32) (f filter) {
	for i, value := range values {
		f = append(f, unix.SockFilter{Code: jumpIfEqual, K: value, Jt: uint8(len(values) - i)})
	}
	f = append(f, unix.SockFilter{Code: unix.BPF_JMP | unix.BPF_JA, K: uint32(len(decide))})
	return append(f, decide...)
}

// unless decides if the loaded word is not the value.
func unless(value uint32, decide filter) filter {
	return append(filter{{Code: jumpIfEqual, K: value, Jt: uint8(len(decide))}}, decide...)
}

// ifArgument decides by some bits of an argument's low half, which is all that the kernel reads of these.
func ifArgument(index int, mask uint32, values []uint32, then, otherwise filter) filter {
	return slices.Concat(load(16+8*index), filter{{Code: unix.BPF_ALU | unix.BPF_AND | unix.BPF_K, K: mask}}, on(then, values...), otherwise)
}
