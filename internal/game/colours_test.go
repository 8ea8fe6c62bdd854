package game

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/grilla/grilla/domain/nonogram"
)

func FuzzReadColouring(f *testing.F) {
	for _, word := range []string{"g20a040-rd02020-_000000", "", "-", "x000", "_fff", "a#FFF", "é123", "a123}*{"} {
		f.Add(word)
	}
	f.Fuzz(func(t *testing.T, word string) {
		c, ok := ReadColouring(word)
		if again, _ := ReadColouring(WriteColouring(c)); ok && !reflect.DeepEqual(again, c) {
			t.Errorf("%q reads as %v, and then as %v", word, c, again)
		}
	})
}

func TestAThumbnailAsJSON(t *testing.T) {
	for _, c := range []struct{ row, colours, want string }{
		{"#X.", "", `["310"]`},
		{"rX.", "rd02020", `{"rows":["r10"],"colours":{"r":"#d02020"}}`},
		{"wX.", "wffffff", `{"rows":["w10"],"colours":{"w":"#ffffff"},"background":"#c8c8c8"}`},
		{"wg.", "gcccccc-wffffff", `{"rows":["wg0"],"colours":{"g":"#cccccc","w":"#ffffff"},"background":"#909090"}`},
	} {
		grid, _ := nonogram.ParseGrid(c.row)
		var colouring nonogram.Colouring
		if read, ok := ReadColouring(c.colours); ok {
			colouring = read
		}
		var back Thumbnail
		picture := NonogramThumbnail(grid, colouring, true)
		if got, _ := json.Marshal(picture); string(got) != c.want || json.Unmarshal(got, &back) != nil || !reflect.DeepEqual(back, picture) {
			t.Errorf("got %s, and back %v", got, back)
		}
	}
}
