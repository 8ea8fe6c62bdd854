// Package static embeds the stylesheet, icons, scripts and starter agents, and names each by its content.
package static

import (
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"io/fs"
	"sync"
)

// The htmx folder is filled by make and is otherwise empty; "all:" lets it compile with only its .gitignore.
//
//go:embed css/grilla.css js starters *.svg all:htmx
var files embed.FS

// Prefix is the path under which the files are served, as Prefix + fingerprint + "/" + name.
const Prefix = "/static/"

var fingerprints = sync.OnceValue(func() map[string]string {
	sums := map[string]string{}
	// Walking and reading embedded files cannot fail.
	_ = fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, _ error) error {
		if data, ok := File(name); ok {
			sum := sha256.Sum256(data)
			sums[name] = hex.EncodeToString(sum[:4])
		}
		return nil
	})
	return sums
})

// File returns the contents of an embedded file.
func File(name string) ([]byte, bool) {
	data, err := files.ReadFile(name)
	return data, err == nil
}

// URL returns a path for the file that changes whenever its contents do.
func URL(name string) string { return Prefix + fingerprints()[name] + "/" + name }
