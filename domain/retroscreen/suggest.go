package retroscreen

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/plaintext"
)

// excerpt makes a typed word short and plain enough to be quoted in a message.
func excerpt(word string) string {
	return strings.Map(func(r rune) rune {
		if !strconv.IsPrint(r) {
			return '\uFFFD'
		}
		return r
	}, plaintext.Shorten(word, 24))
}

func unknown(word string) error {
	word = excerpt(word)
	if command, ok := nearest(strings.ToLower(word)); ok {
		return domain.Refuse("retroscreen.unknown_command", "Word", word, "Nearest", command)
	}
	return domain.Refuse("retroscreen.unknown_word", "Word", word)
}

// synonyms are words that other tools, or Spanish, have for a command, and that spelling would not lead to.
var synonyms = map[string]Command{
	"?": "help", "quit": "exit", "q": "exit", "ls": "list", "cls": "clear", "reset": "clear",
	"draw": "new", "rect": "new", "rectangle": "new", "add": "new", "erase": "delete_rect", "rm": "delete", "remove": "delete",
	"merge": "combine", "write": "text", "connect": "arrow", "rename": "label", "size": "screen", "pencil": "dots", "dashed": "stroke", "grow": "fit",
	"ayuda": "help", "salir": "exit", "nuevo": "new", "borrar": "delete", "copiar": "copy", "limpiar": "clear",
	"deshacer": "undo", "rehacer": "redo",
	"marco": "frame", "caja": "box", "flecha": "arrow", "pantalla": "screen",
}

// nearest returns the command that word most likely stands for: one that it abbreviates, or else the one that takes
// the fewest slips to type as word. More than a slip in three letters is another word.
func nearest(word string) (command Command, ok bool) {
	if command, ok = synonyms[word]; ok {
		return command, true
	}
	distance := func(c Command) int {
		if strings.HasPrefix(string(c), word) {
			return 0
		}
		return slips(word, string(c))
	}
	command = slices.MinFunc(Commands(), func(a, b Command) int { return cmp.Compare(distance(a), distance(b)) })
	return command, 3*distance(command) <= max(len(word), len(command))
}

// slips counts the letters to add, drop, change or swap with a neighbour to turn a into b.
func slips(a, b string) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			switch {
			case i == 0 || j == 0:
				d[i][j] = i + j
			case a[i-1] == b[j-1]:
				d[i][j] = d[i-1][j-1]
			default:
				d[i][j] = 1 + min(d[i-1][j], d[i][j-1], d[i-1][j-1])
				if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
					d[i][j] = min(d[i][j], 1+d[i-2][j-2])
				}
			}
		}
	}
	return d[len(a)][len(b)]
}
