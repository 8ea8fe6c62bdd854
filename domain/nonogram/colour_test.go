package nonogram_test

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/grilla/grilla/domain/nonogram"
)

const colourJSON = `{"rows":[[2,1],[1,2],[1]],"cols":[[1],[2],[2],[2]],"grid":["rr..","X...","...."],` +
	`"colours":{"g":"#20a040","r":"#d02020"},"row_colours":["rg","rg","g"],"col_colours":["r","r","g","g"]}`

// edited reads colourJSON with some of its text replaced.
func edited(pairs ...string) (p nonogram.Puzzle, err error) {
	if err = json.Unmarshal([]byte(strings.NewReplacer(pairs...).Replace(colourJSON)), &p); err != nil {
		return p, err
	}
	return p, p.Validate()
}

func TestAColourPuzzleAsJSON(t *testing.T) {
	p, err := edited()
	if got, _ := json.Marshal(p); string(got) != colourJSON || err != nil {
		t.Errorf("got %s and %v", got, err)
	}
	if got := p.Spell(p.Blocks(nonogram.Row(1))); got != "1 {red}, 2 {green}" {
		t.Errorf("the second row reads %q", got)
	}
}

func TestColourRefusalsAndFlaws(t *testing.T) {
	for _, c := range []struct{ old, now, refusal, flaw string }{
		{`"g":"#20a040"`, `"x":"#20a040"`, "nonogram.bad_letter", ""},
		{`"g":"#20a040"`, `"b":"#20a040"`, "nonogram.unknown_colour", ""},
		{`#20a040`, `green`, "nonogram.bad_rgb", ""},
		{`"rg","g"]`, `"rg"]`, "nonogram.colour_lists", ""},
		{`"rg","g"]`, `"r","g"]`, "nonogram.colour_count", ""},
		{`"rg","g"]`, `"r.","g"]`, "nonogram.bad_letter", ""},
		{`rr..`, `##..`, "nonogram.unknown_colour", ""},
		{`"colours"`, `"other"`, "nonogram.bad_mark", ""},
		{`"rg","g"]`, `"rg","r"]`, "", "nonogram.unequal_colour"},
		{`[[2,1],[1,2],[1]]`, `[[2,2],[1,1],[1]]`, "", ""}, // touching blocks fill the row
		{`[[2,1],[1,2],[1]]`, `[[3,2],[1,1],[1]]`, "", "nonogram.clue_overflows"},
	} {
		p, err := edited(c.old, c.now)
		if flaw, _ := p.Flaw(); key(err) != c.refusal || err == nil && flaw.Key != c.flaw {
			t.Errorf("%s: got %v and %v", c.now, err, flaw)
		}
	}
}

func TestOnlyAPictureOfTheSameBlocksSatisfiesALine(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	kinds := []nonogram.Cell{nonogram.Blank, nonogram.Crossed, nonogram.Letter(0), nonogram.Letter(24)}
	line := func() []nonogram.Cell {
		cells := make([]nonogram.Cell, 4)
		for i := range cells {
			cells[i] = kinds[r.IntN(len(kinds))]
		}
		return cells
	}
	for range 5000 {
		a, b := line(), line()
		blocks := nonogram.BlocksOf(a)
		if blocks.Satisfied(b) != slices.Equal(blocks, nonogram.BlocksOf(b)) || blocks.Span() > len(a) {
			t.Fatalf("%v against %v", blocks, b)
		}
		p := nonogram.FromPicture(nonogram.Grid{a, b})
		if p.Start = (nonogram.Grid{a, b}); !board(t, p).Solved() {
			t.Fatalf("%v does not solve its own puzzle", p.Start.Strings())
		}
	}
}

func TestFingerprint(t *testing.T) {
	plain := nonogram.Puzzle{Rows: clues{{1}}, Cols: clues{{1}, nil}, Start: grid(t, "#X"), Title: "Dot"}
	if got := plain.Fingerprint(); got != "7c07bf55b80729f1d86e3262" {
		t.Errorf("stored records know this puzzle by another name than %s", got)
	}
	p, _ := edited()
	for _, c := range []struct {
		pairs []string
		same  bool
	}{
		{[]string{`"r"`, `"a"`, `"rg"`, `"ag"`, "rr..", "aa.."}, true},
		{[]string{`"grid"`, `"background":"#fff","title":"T","grid"`}, true},
		{[]string{`"grid"`, `"background":"#000","grid"`}, false},
		{[]string{"#d02020", "#2020d0"}, false},
		{[]string{`["rg",`, `["gr",`}, false},
		{[]string{"rr..", "rg.."}, false},
	} {
		if other, err := edited(c.pairs...); err != nil || (other.Fingerprint() == p.Fingerprint()) != c.same {
			t.Errorf("%q: %v, or the same is not %v", c.pairs, err, c.same)
		}
	}
}

func TestAPuzzleOfOneColourIsBlackAndWhite(t *testing.T) {
	if got, want := nonogram.FromPicture(grid(t, "r.r")).Simplified(), nonogram.FromPicture(grid(t, "#.#")); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
	if p, _ := edited(`"colours":{`, `"colours":{"b":"#00f",`); p.Simplified().Paints().String() != "gr" {
		t.Errorf("got %v", p.Simplified().Colours)
	}
}

func TestEveryColourOfAPaletteHasItsOwnName(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	for range 200 {
		c, names := nonogram.Colouring{Colours: nonogram.Palette{}}, map[string]bool{}
		for i := range 1 + r.IntN(nonogram.MaxColours) {
			c.Colours[nonogram.Letter(i)] = nonogram.RGB{R: uint8(r.Uint32()), G: uint8(r.Uint32()), B: uint8(r.Uint32())}
		}
		for _, paint := range c.Paints() {
			names[c.ColourName(paint)] = true
		}
		if len(names) != len(c.Colours) {
			t.Fatalf("%v is named %v", c.Colours, names)
		}
	}
}

func TestAPaleColourIsNeverCalledDark(t *testing.T) {
	sky, ice := nonogram.Letter(0), nonogram.Letter(1)
	c := nonogram.Colouring{Colours: nonogram.Palette{sky: {R: 135, G: 190, B: 235}, ice: {R: 190, G: 220, B: 250}}}
	if got := c.ColourName(sky) + c.ColourName(ice); got != "{blue}{light blue}" {
		t.Errorf("got %s", got)
	}
}

func TestPaleColoursHaveTheirEverydayNames(t *testing.T) {
	for text, want := range map[string]string{
		"#f2e4dc": "{beige}", "#f5f5dc": "{beige}", "#fff1cf": "{beige}", "#fffff0": "{white}", "#d3d3d3": "{grey}", "#b4bdc9": "{grey}", "#8c8478": "{grey}",
	} {
		colour, err := nonogram.ParseRGB(text)
		if got := (nonogram.Colouring{Colours: nonogram.Palette{nonogram.Letter(0): colour}}).ColourName(nonogram.Letter(0)); got != want || err != nil {
			t.Errorf("%s is %s, want %s (%v)", text, got, want, err)
		}
	}
}
