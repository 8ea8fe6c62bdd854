package mark

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/collate"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"github.com/grilla/grilla/domain"
)

// Submission is one student's files, not yet read.
type Submission struct {
	Student string
	files   []file
}

// file is a regular file in a folder or an archive. An empty folder is one whose name ends in a slash.
type file struct {
	name string // with slashes, from the top
	open func() (io.ReadCloser, error)
}

// Folder is a folder, an archive or a single file that holds submissions.
type Folder struct {
	name    string
	files   []file
	archive *os.File
	single  bool // it is one plain file
}

// Open lists what a path holds, but for the paths to skip. The caller closes it once the marking is over.
func Open(name string, skip ...string) (*Folder, error) {
	info, err := os.Stat(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, domain.Refuse("cli.no_such_file", "File", name)
	} else if err != nil {
		return nil, err
	}
	absolute, err := filepath.Abs(name)
	if err != nil {
		return nil, err
	}
	f := &Folder{name: filepath.Base(absolute)}
	switch {
	case info.IsDir():
		f.files, err = listFolder(name, skip)
	case isZip(name):
		if f.archive, err = os.Open(name); err != nil {
			return nil, err
		}
		if f.files, err = listZip(f.name, f.archive, info.Size()); err != nil {
			f.Close()
		}
	default:
		f.single = true
		f.files = []file{{f.name, func() (io.ReadCloser, error) { return os.Open(name) }}}
	}
	return f, err
}

// Close lets go of the archive.
func (f *Folder) Close() {
	if f.archive != nil {
		_ = f.archive.Close() // it was only read
	}
}

// One returns all of the folder as one submission.
func (f *Folder) One() Submission { return Submission{withoutExtension(f.name), f.files} }

// moodleName matches Moodle's name for a student's folder, or for one of their files in a download with no folders.
var moodleName = regexp.MustCompile(`^(.+)_(\d+)_assignsubmission_(?:file|onlinetext)_?(.*)$`)

// Class returns a submission for each student, in order of name.
func (f *Folder) Class(brief Brief) ([]Submission, error) {
	if f.single {
		return nil, domain.Refuse("mark.not_a_class", "Path", f.name)
	}
	files := f.files
	for {
		top, inside := soleFolder(files)
		// A folder that holds the brief's own file is a student's, in a class of one.
		if top == "" || moodleName.MatchString(top) || len(inside) == 0 || slices.ContainsFunc(inside, func(f file) bool { return brief.names(f.name) }) {
			break
		}
		files = inside
	}
	type student struct{ name, id string }
	byStudent := map[student][]file{}
	namesakes := map[string]int{}
	for _, each := range files {
		entry, inside, inFolder := strings.Cut(each.name, "/")
		who := student{entry, entry}
		if inFolder {
			each.name = inside
		} else {
			who.name = withoutExtension(entry)
		}
		if match := moodleName.FindStringSubmatch(entry); match != nil {
			who = student{match[1], match[2]}
			if !inFolder && !strings.HasPrefix(match[3], ".") {
				each.name = cmp.Or(match[3], entry)
			}
		}
		if byStudent[who] == nil {
			namesakes[strings.ToLower(who.name)]++
		}
		byStudent[who] = append(byStudent[who], each)
	}
	var class []Submission
	for who, files := range byStudent {
		if namesakes[strings.ToLower(who.name)] > 1 {
			who.name += " (" + who.id + ")"
		}
		class = append(class, Submission{who.name, files})
	}
	if len(class) == 0 {
		return nil, domain.Refuse("mark.no_submissions", "Path", f.name)
	}
	alphabet := collate.New(language.Spanish, collate.Numeric) // English's order, with a place for ñ
	slices.SortFunc(class, func(a, b Submission) int {
		return cmp.Or(alphabet.CompareString(a.Student, b.Student), strings.Compare(a.Student, b.Student))
	})
	return class, nil
}

// names reports whether the brief asks for a file of that name.
func (b Brief) names(name string) bool {
	return name != "" && (strings.EqualFold(name, b.wanted) || slices.ContainsFunc(b.command, func(word string) bool { return path.Clean(word) == name }))
}

// soleFolder returns the one folder that holds all the files, if there is one, and the files as named within it.
func soleFolder(files []file) (top string, inside []file) {
	for _, f := range files {
		folder, name, inFolder := strings.Cut(f.name, "/")
		if !inFolder || top != "" && folder != top {
			return "", nil
		}
		if top = folder; name != "" {
			inside = append(inside, file{name, f.open})
		}
	}
	return top, inside
}

// listFolder follows no link, as one in a submission could lead to the marker's own files.
func listFolder(dir string, skip []string) (files []file, err error) {
	var skipped []fs.FileInfo
	for _, name := range skip {
		if info, err := os.Stat(name); err == nil {
			skipped = append(skipped, info)
		}
	}
	top := dir + string(filepath.Separator) // so that the folder itself may be a link
	err = filepath.WalkDir(top, func(full string, entry fs.DirEntry, failed error) error {
		if full == top {
			return failed
		}
		relative, _ := filepath.Rel(top, full)
		name := tidyName(filepath.ToSlash(relative))
		info, err := entry.Info()
		switch {
		case failed != nil || err != nil: // it fails its own submission, when that is copied
			files = append(files, file{name + "/?", func() (io.ReadCloser, error) { return nil, cmp.Or(failed, err) }})
		case passedOver(name) || slices.ContainsFunc(skipped, func(other fs.FileInfo) bool { return os.SameFile(info, other) }):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case entry.IsDir():
			files = append(files, file{name: name + "/"})
		case entry.Type().IsRegular():
			files = append(files, file{name, func() (io.ReadCloser, error) { return os.Open(full) }})
		}
		return nil
	})
	return files, err
}

func listZip(name string, archive io.ReaderAt, size int64) (files []file, err error) {
	contents, err := zip.NewReader(archive, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // such names are passed over below
		return nil, domain.Refuse("mark.bad_zip", "File", name)
	}
	for _, entry := range contents.File {
		name := strings.ReplaceAll(tidyName(entry.Name), `\`, "/")
		isFolder := strings.HasSuffix(name, "/")
		switch name = path.Clean(strings.TrimLeft(name, "/")); {
		case passedOver(name):
		case isFolder:
			files = append(files, file{name: name + "/"})
		case entry.Mode().IsRegular():
			files = append(files, file{name, entry.Open})
		}
	}
	return files, nil
}

// listNestedZip reads an archive that a student handed in, and charges it to their allowance.
func listNestedZip(archive file, left *allowance) ([]file, error) {
	var data bytes.Buffer
	if err := left.copy(&data, archive); err != nil {
		return nil, err
	}
	return listZip(archive.name, bytes.NewReader(data.Bytes()), int64(data.Len()))
}

// tidyName spells a name one way: Windows packs accents in its old code page, and macOS apart from their letters.
func tidyName(name string) string {
	if !utf8.ValidString(name) {
		name, _ = charmap.CodePage850.NewDecoder().String(name) // every byte has a character
	}
	return norm.NFC.String(name)
}

// passedOver reports whether a file is hidden, is a system's own, or would lie outside its folder.
func passedOver(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool {
		return strings.HasPrefix(part, ".") || part == "__MACOSX" || part == "Thumbs.db" || strings.EqualFold(part, "desktop.ini")
	})
}

func isZip(name string) bool { return strings.EqualFold(path.Ext(name), ".zip") }

// extension matches the end of a file's name, but not that of "J. Smith".
var extension = regexp.MustCompile(`\.[[:alnum:]]{1,5}$`)

func withoutExtension(name string) string { return extension.ReplaceAllString(name, "") }
