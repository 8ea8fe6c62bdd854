package confine

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// system is where programs and their libraries are. Of /etc it has only what interpreters
// and compilers need, because root could read the passwords and keys in the rest.
var system = strings.Fields(`
	/usr /bin /sbin /lib /lib32 /lib64 /opt /snap /nix/store /gnu/store
	/etc/alternatives /etc/ld.so.* /etc/localtime /etc/timezone /etc/locale.alias /etc/passwd /etc/group
	/etc/nsswitch.conf /etc/os-release /etc/mime.types /etc/terminfo /etc/ssl/openssl.cnf /etc/crypto-policies
	/etc/java* /etc/python* /etc/perl /etc/php* /etc/mono /var/lib/ghc
	/proc/cpuinfo /proc/meminfo /proc/stat /sys/devices/system/cpu /sys/fs/cgroup /sys/kernel/mm/transparent_hugepage
	/dev/zero /dev/random /dev/urandom`)

// besidePrograms is what an installation, such as a JDK, a virtual environment or pyenv, keeps beside its folder of programs.
var besidePrograms = strings.Fields("lib lib64 libexec include conf pyvenv.cfg version versions plugins pyenv.d")

// Readable lists what a sandbox may read: the system's programs and libraries, those on PATH, the
// installation of one more program, and the allowed folders. The hidden paths are left out of all of them.
func Readable(program string, allowed, hidden []string) []string {
	paths := slices.Clone(allowed)
	for _, pattern := range system {
		matches, _ := filepath.Glob(pattern) // the patterns are well formed
		paths = append(paths, matches...)
	}
	folders := filepath.SplitList(os.Getenv("PATH"))
	if found, err := exec.LookPath(program); err == nil && filepath.IsAbs(found) {
		paths = append(paths, found)
		for _, file := range append(resolve(found), found) {
			if folder := filepath.Dir(file); filepath.Base(folder) == "bin" {
				folders = append(folders, folder)
			}
		}
	}
	home, _ := os.UserHomeDir()
	personal := resolve(home, ".")
	for _, folder := range resolve(slices.DeleteFunc(folders, func(folder string) bool { return !filepath.IsAbs(folder) })...) {
		paths = append(paths, without(folder, personal)...)
		if prefix := filepath.Dir(folder); !slices.Contains(personal, prefix) {
			for _, name := range besidePrograms {
				paths = append(paths, filepath.Join(prefix, name))
			}
		}
	}
	var readable []string
	hidden = resolve(hidden...)
	for _, path := range resolve(paths...) {
		readable = append(readable, without(path, hidden)...)
	}
	slices.Sort(readable)
	return slices.Compact(readable)
}

// resolve returns the real, absolute names of those paths that exist.
func resolve(paths ...string) (resolved []string) {
	for _, path := range paths {
		absolute, err := filepath.Abs(path)
		if err == nil {
			absolute, err = filepath.EvalSymlinks(absolute)
		}
		if err == nil && path != "" {
			resolved = append(resolved, absolute)
		}
	}
	return resolved
}

// without returns paths that cover all of one but its hidden parts. Landlock can only grant, so
// a folder that holds something hidden is granted entry by entry.
func without(path string, hidden []string) (parts []string) {
	if slices.Contains(hidden, path) {
		return nil
	}
	folder := strings.TrimSuffix(path, "/") + "/"
	if !slices.ContainsFunc(hidden, func(secret string) bool { return strings.HasPrefix(secret, folder) }) {
		return []string{path}
	}
	entries, _ := os.ReadDir(path) // what cannot be listed is not granted
	for _, entry := range entries {
		if entry.Type()&os.ModeSymlink == 0 {
			parts = append(parts, without(folder+entry.Name(), hidden)...)
		}
	}
	return parts
}
