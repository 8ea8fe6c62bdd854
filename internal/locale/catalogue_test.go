package locale

import (
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
	"github.com/nicksnyder/go-i18n/v2/i18n"
)

var (
	placeholder = regexp.MustCompile(`\{\{\.(\w+)\}\}`)
	// A key is written out where it is said, or as a prefix that ends in "." or "_" and is completed there.
	saidKey    = regexp.MustCompile(`\b(?:Say|Refuse|T|t)\((?:ctx, )?"([a-z_]+\.[a-z0-9_.]+)"`)
	keyLiteral = regexp.MustCompile(`"([a-z_]+\.[a-z0-9_.]*)"`)

	literalOrParenthesis = regexp.MustCompile(`"(?:\\.|[^"])*"|[()]`)
)

// catalogue returns each key's placeholders in one language.
func catalogue(t *testing.T, l Language) map[string][]string {
	t.Helper()
	paths, err := fs.Glob(files, "messages/*."+string(l)+".toml")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no messages in %s: %v", l, err)
	}
	keys := map[string][]string{}
	for _, path := range paths {
		data, err := files.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		file, err := i18n.ParseMessageFileBytes(data, path, map[string]i18n.UnmarshalFunc{"toml": toml.Unmarshal})
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		area, _, _ := strings.Cut(strings.TrimPrefix(path, "messages/"), ".")
		for _, message := range file.Messages {
			if !strings.HasPrefix(message.ID, area+".") || message.Other == "" {
				t.Errorf("%s: %q is empty, or outside the file's area", path, message.ID)
			}
			if strings.Contains(placeholder.ReplaceAllString(message.One+message.Other, ""), "{{") {
				t.Errorf("%s: %s holds a template other than {{.Name}}", path, message.ID)
			}
			names := placeholder.FindAllString(message.Other, -1)
			slices.Sort(names)
			keys[message.ID] = slices.Compact(names)
		}
	}
	return keys
}

// source returns the text of the program, without tests and generated files.
func source(t *testing.T) string {
	t.Helper()
	var text strings.Builder
	root := os.DirFS("../..")
	err := fs.WalkDir(root, ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (entry.Name() == "node_modules" || entry.Name() == ".git"):
			return fs.SkipDir
		case strings.HasSuffix(path, "_test.go") || strings.HasSuffix(path, "_templ.go"):
		case strings.HasSuffix(path, ".go") || strings.HasSuffix(path, ".templ"):
			data, err := fs.ReadFile(root, path)
			text.Write(data)
			return err
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func isPrefix(key string) bool { return strings.HasSuffix(key, ".") || strings.HasSuffix(key, "_") }

func TestBothLanguagesSayTheSameThings(t *testing.T) {
	english, spanish := catalogue(t, English), catalogue(t, Spanish)
	for key, want := range english {
		if got, ok := spanish[key]; !ok || !slices.Equal(got, want) {
			t.Errorf("%s: Spanish is missing, or has %v where English has %v", key, got, want)
		}
	}
	for key := range spanish {
		if _, ok := english[key]; !ok {
			t.Errorf("%s: English is missing", key)
		}
	}
}

func TestEveryKeyThatIsSaidExists(t *testing.T) {
	keys := slices.Collect(maps.Keys(catalogue(t, English)))
	for _, match := range saidKey.FindAllStringSubmatch(source(t), -1) {
		said := match[1]
		if !slices.ContainsFunc(keys, func(key string) bool { return key == said || isPrefix(said) && strings.HasPrefix(key, said) }) {
			t.Errorf("%s is said, but is not in the catalogue", said)
		}
	}
}

func TestEveryKeyIsSaid(t *testing.T) {
	unsaid := catalogue(t, English)
	for _, match := range keyLiteral.FindAllStringSubmatch(source(t), -1) {
		said := match[1]
		maps.DeleteFunc(unsaid, func(key string, _ []string) bool {
			return key == said || isPrefix(said) && strings.HasPrefix(key, said)
		})
	}
	for key := range unsaid {
		t.Errorf("%s is in the catalogue, but is never said", key)
	}
}

func TestEveryPlaceholderIsGivenItsArgument(t *testing.T) {
	placeholders, text := catalogue(t, English), source(t)
	for _, at := range saidKey.FindAllStringSubmatchIndex(text, -1) {
		key, arguments := text[at[2]:at[3]], restOfCall(text[at[1]:])
		if strings.HasSuffix(arguments, "...") {
			continue
		}
		for _, name := range placeholders[key] {
			if name = strings.Trim(name, "{.}"); !strings.Contains(arguments, `"`+name+`"`) {
				t.Errorf("%s is said without its %s", key, name)
			}
		}
	}
}

// restOfCall returns code up to the parenthesis that closes the call in which it starts.
func restOfCall(code string) string {
	depth := 0
	for _, at := range literalOrParenthesis.FindAllStringIndex(code[:min(len(code), 1000)], -1) {
		switch code[at[0]] {
		case '(':
			depth++
		case ')':
			if depth--; depth < 0 {
				return code[:at[0]]
			}
		}
	}
	return ""
}
