package mark

import (
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/locale"
	"github.com/grilla/grilla/internal/mark/confine"
)

var pythonBrief = Brief{command: []string{"python3", "main.py"}}

// listed returns each student's name, with the text of the main.py that their command would find.
func listed(t *testing.T, path string) (class []string) {
	t.Helper()
	folder, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer folder.Close()
	submissions, err := folder.Class(pythonBrief)
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range submissions {
		w := &workspace{lang: locale.English, sandbox: confine.Sandbox{Dir: t.TempDir()}}
		var text []byte
		if err := w.prepare(t.Context(), s, pythonBrief, ""); err != nil {
			reason, _ := domain.Reason(err)
			text = []byte(reason.Key)
		} else {
			text, _ = os.ReadFile(filepath.Join(w.dir, "main.py"))
		}
		class = append(class, s.Student+"="+string(text))
	}
	return class
}

func TestAClassIsReadAsAFolderAndAsAZip(t *testing.T) {
	for name, test := range map[string]struct {
		files tree
		want  []string
	}{
		"Moodle": {tree{
			"TP1/Zoe Ruiz_12_assignsubmission_file/main.py":           "z",
			"TP1/Zoe Ruiz_12_assignsubmission_onlinetext/text.html":   "",
			"TP1/A\u0301ngel Paz_7_assignsubmission_file_/tp.zip":     tree{"tp/main.py": "a", "__MACOSX/tp/._main.py": ""}.zipped(),
			"TP1/A\u0301ngel Paz_7_assignsubmission_file_/report.pdf": "",
			"TP1/Bea_3_assignsubmission_file_main.py":                 "b3",
			"TP1/Bea_3_assignsubmission_file_notes.txt":               "",
			"TP1/Bea_4_assignsubmission_file/src/main.py":             "b4",
			"TP1/.DS_Store": "", "__MACOSX/TP1/x": "",
		}, []string{"Ángel Paz=a", "Bea (3)=b3", "Bea (4)=b4", "Zoe Ruiz=z"}},
		"by hand": {tree{
			"s10.py": "10", "s9.ZIP": tree{`tp\main.py`: "9"}.zipped(), "J. Smith/mine.py": "j", "Mu\xa4oz/main.py": "m",
			"two/a.py": "a", "two/b.py": "b", "bad.zip": "no archive", "Thumbs.db": "",
		}, []string{"bad=mark.bad_zip", "J. Smith=j", "Muñoz=m", "s9=9", "s10=10", "two="}},
		"spare archives": {tree{
			"ana/main.py": "new", "ana/old.zip": tree{"main.py": "old"}.zipped(), "bea/main.py": "b", "bea/report.zip": "damaged",
		}, []string{"ana=new", "bea=b"}},
		"letter case":    {tree{"ana/tp/MAIN.py": "a", "ana/tp/Figures.py": "", "bea/main.py": "b"}, []string{"ana=a", "bea=b"}},
		"a class of one": {tree{"class/ana/main.py": "a", "class/ana/figures.py": ""}, []string{"ana=a"}},
		"namesakes":      {tree{"ana/main.py": "1", "Ana.py": "2"}, []string{"Ana (Ana.py)=2", "ana (ana)=1"}},
	} {
		for _, path := range []string{test.files.write(t), filepath.Join(tree{"all.zip": test.files.zipped()}.write(t), "all.zip")} {
			if got := listed(t, path); !reflect.DeepEqual(got, test.want) {
				t.Errorf("%s, as %s: %q", name, filepath.Base(path), got)
			}
		}
	}
}

func TestAnEmptyFolderStillGetsARow(t *testing.T) {
	dir := tree{"ana/main.py": "a", "bea/.keep": ""}.write(t)
	if got := listed(t, dir); !slices.Equal(got, []string{"ana=a", "bea=mark.empty"}) {
		t.Errorf("got %q", got)
	}
}

func TestNothingIsCopiedFromOrToOutside(t *testing.T) {
	dir := tree{"secret": "s", "class/ana/x.txt": "", "class/bea.zip": tree{"../../out.py": "o", "/main.py": "b"}.zipped()}.write(t)
	if err := os.Symlink(filepath.Join(dir, "secret"), filepath.Join(dir, "class/ana/main.py")); err != nil {
		t.Skip(err)
	}
	if got := listed(t, filepath.Join(dir, "class")); !slices.Equal(got, []string{"ana=", "bea=b"}) {
		t.Errorf("got %q", got)
	}
	archive := tree{"../a": "", `..\b`: "", "c/../../d": ""}.zipped()
	files, _ := listZip("", strings.NewReader(archive), int64(len(archive)))
	if len(files) != 0 {
		t.Errorf("listed %v", files)
	}
}

func TestUnpackingStopsAtItsAllowance(t *testing.T) {
	archive := tree{"a": strings.Repeat("0", 600), "b": strings.Repeat("0", 600)}.zipped()
	files, _ := listZip("", strings.NewReader(archive), int64(len(archive)))
	left := &allowance{bytes: 1000}
	first, second := left.copy(io.Discard, files[0]), left.copy(io.Discard, files[1])
	if reason, _ := domain.Reason(second); first != nil || reason.Key != "mark.too_large" {
		t.Errorf("got %v and %v", first, second)
	}
}

func FuzzListZip(f *testing.F) {
	f.Add(tree{"a/b.py": "x", "../c": "", "d/": ""}.zipped())
	f.Fuzz(func(t *testing.T, archive string) {
		files, _ := listZip("", strings.NewReader(archive), int64(len(archive)))
		for _, f := range files {
			if strings.HasPrefix(f.name, "/") || slices.Contains(strings.Split(f.name, "/"), "..") {
				t.Errorf("%q", f.name)
			}
		}
	})
}
