// Package static embeds the stylesheet, icons, scripts and starter agents, and names each by its content.
package static

import (
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"hash"
	"io/fs"
	"path"
	"sync"
)

// The htmx folder is filled by make and is otherwise empty; "all:" lets it compile with only its .gitignore.
//
//go:embed css/grilla.css js starters *.png *.svg all:htmx
var files embed.FS

// Prefix is the path under which the files are served, as Prefix + fingerprint + "/" + name.
const Prefix = "/static/"

// fingerprints has one for each file, and one for each folder, which covers its files. That of "." covers them all.
var fingerprints = sync.OnceValue(func() map[string]string {
	hashes := map[string]hash.Hash{}
	// Walking and reading embedded files cannot fail.
	_ = fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, _ error) error {
		hashes[name] = sha256.New()
		data, _ := File(name)
		for _, covering := range []string{name, path.Dir(name), "."} {
			hashes[covering].Write(data)
		}
		return nil
	})
	sums := map[string]string{}
	for name, h := range hashes {
		sums[name] = hex.EncodeToString(h.Sum(nil)[:4])
	}
	return sums
})

// Fingerprint changes whenever any of the files does.
func Fingerprint() string { return fingerprints()["."] }

// File returns the contents of an embedded file.
func File(name string) ([]byte, bool) {
	data, err := files.ReadFile(name)
	return data, err == nil
}

// URL returns a path for the file that changes whenever its contents do. Scripts share
// one fingerprint, so that a relative import leads to the same module as a page's own link.
func URL(name string) string {
	if path.Dir(name) == "js" {
		return Prefix + fingerprints()["js"] + "/" + name
	}
	return Prefix + fingerprints()[name] + "/" + name
}
