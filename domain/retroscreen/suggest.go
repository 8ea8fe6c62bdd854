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
	return domain.Refuse("retroscreen.unknown_command", "Word", word, "Nearest", nearest(strings.ToLower(word)))
}

// synonyms are words that other tools have for a command, and that spelling would not lead to.
var synonyms = map[string]Command{
	"?": "help", "ayuda": "help", "quit": "exit", "q": "exit", "salir": "exit", "ls": "list", "cls": "clear", "reset": "clear",
	"draw": "new", "rect": "new", "add": "new", "erase": "delete_rect", "rm": "delete", "remove": "delete",
	"borrar": "delete", "merge": "combine", "write": "text", "connect": "arrow", "rename": "label", "size": "screen", "pencil": "dots",
}

// nearest returns the command that word most likely stands for: one that it
// abbreviates, or else the one that takes the fewest slips to type as word.
func nearest(word string) Command {
	if command, ok := synonyms[word]; ok {
		return command
	}
	distance := func(c Command) int {
		if strings.HasPrefix(string(c), word) {
			return 0
		}
		return slips(word, string(c))
	}
	return slices.MinFunc(Commands(), func(a, b Command) int { return cmp.Compare(distance(a), distance(b)) })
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
