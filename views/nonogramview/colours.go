package nonogramview

// The pages' security policy forbids style attributes, so a puzzle's colours reach its board as a
// stylesheet of their own, whose address holds the palette. clueboard-colours.css says what to do with them.

import (
	"context"
	"fmt"
	"slices"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/views"
)

// ColoursPath is the address of [Stylesheet], which takes the palette as the query's "palette".
const ColoursPath = "/nonogram/colours.css"

// The least [nonogram.RGB.Distance] between two colours that need no signs, and between a colour and a blank cell.
const (
	distinctPaint  = 0.1
	distinctGround = 0.14
)

// The colours that a blank cell may have in each theme, the usual one first.
var (
	lightGrounds = []nonogram.RGB{{R: 255, G: 255, B: 255}, {R: 222, G: 226, B: 233}, {R: 197, G: 202, B: 212}, {R: 178, G: 184, B: 196}, {R: 160, G: 167, B: 180}}
	darkGrounds  = []nonogram.RGB{{R: 23, G: 29, B: 39}, {R: 52, G: 60, B: 75}, {R: 77, G: 86, B: 104}, {R: 94, G: 103, B: 121}, {R: 112, G: 121, B: 139}}
)

// signs are the shapes that tell colours apart without their colour, as clip paths. The first few differ the most when small.
// The hollow square is last, because beside a number it can be read as a zero.
var signs = [nonogram.MaxColours]string{
	"circle(46%)",
	"polygon(50% 0,100% 95%,0 95%)",
	"inset(33% 0)",
	"polygon(35% 0,65% 0,65% 35%,100% 35%,100% 65%,65% 65%,65% 100%,35% 100%,35% 65%,0 65%,0 35%,35% 35%)",
	"polygon(70% 0,100% 0,30% 100%,0 100%)",
	"polygon(0 5%,100% 5%,50% 100%)",
	"inset(0 33%)",
	"polygon(50% 0,100% 50%,50% 100%,0 50%)",
	"polygon(0 0,30% 0,100% 100%,70% 100%)",
	"inset(8%)",
	"polygon(0 0,100% 0,0 100%,100% 100%)",
	"polygon(50% 0,63% 35%,100% 37%,71% 61%,81% 98%,50% 77%,19% 98%,29% 61%,0 37%,37% 35%)",
	"polygon(0 0,0 100%,100% 0,100% 100%)",
	"polygon(5% 0,100% 50%,5% 100%)",
	"polygon(95% 0,0 50%,95% 100%)",
	"polygon(0 0,100% 0,100% 30%,65% 30%,65% 100%,35% 100%,35% 30%,0 30%)",
	"polygon(0 0,30% 0,30% 70%,100% 70%,100% 100%,0 100%)",
	"polygon(0 0,28% 0,28% 72%,72% 72%,72% 0,100% 0,100% 100%,0 100%)",
	"polygon(0 100%,28% 100%,28% 28%,72% 28%,72% 100%,100% 100%,100% 0,0 0)",
	"polygon(0 0,100% 0,0 100%)",
	"polygon(100% 0,100% 100%,0 100%)",
	"polygon(0 10%,100% 10%,100% 38%,0 38%,0 62%,100% 62%,100% 90%,0 90%)",
	"polygon(0 0,50% 0,50% 100%,100% 100%,100% 50%,0 50%)",
	"polygon(50% 0,100% 60%,100% 100%,50% 45%,0 100%,0 60%)",
	"polygon(evenodd,0 0,100% 0,100% 100%,0 100%,0 0,24% 24%,24% 76%,76% 76%,76% 24%,24% 24%)",
}

// Stylesheet gives each letter its colour and its sign, and blank cells a colour that differs from them all.
func Stylesheet(c nonogram.Colouring) []byte {
	light, dark := ground(c, lightGrounds), ground(c, darkGrounds)
	css := fmt.Appendf(nil, ".clueboard{--cell-ground:var(--light,%s) var(--dark,%s);--on-ground:var(--light,%s) var(--dark,%s);--picture-ground:%s}\n",
		light, dark, light.Ink(), dark.Ink(), c.RGB(nonogram.Blank))
	// An author draws on the picture's own background, unless a paint would vanish on it.
	if background := c.RGB(nonogram.Blank); c.Coloured() && c.Colours.Distance(background) >= distinctPaint/2 {
		css = fmt.Appendf(css, ".draft .clueboard{--cell-ground:%s;--on-ground:%s}\n", background, background.Ink())
	}
	for i, paint := range c.Paints() {
		css = fmt.Appendf(css, "[data-paint=%s],[data-mark=%[1]s],[data-mark][data-preview=%[1]s]{--cell-paint:%s;--on-paint:%s;--sign:%s}\n",
			paint, c.RGB(paint), c.RGB(paint).Ink(), signs[i])
	}
	return css
}

func stylesheetPath(c nonogram.Colouring) string {
	return ColoursPath + "?palette=" + game.WriteColouring(c)
}

// ground returns the first of the choices that is distinct from every paint, or else the most distinct.
func ground(c nonogram.Colouring, choices []nonogram.RGB) nonogram.RGB {
	best := choices[0]
	for _, choice := range choices {
		if c.Colours.Distance(best) < min(distinctGround, c.Colours.Distance(choice)) {
			best = choice
		}
	}
	return best
}

// confusable reports whether somebody might take one paint for another, or for a blank cell.
func confusable(c nonogram.Colouring) bool {
	colours := []nonogram.RGB{ground(c, lightGrounds), ground(c, darkGrounds)}
	for _, paint := range c.Colours {
		if slices.ContainsFunc(colours, func(other nonogram.RGB) bool { return paint.Distance(other) < distinctPaint }) {
			return true
		}
		colours = append(colours, paint)
	}
	return false
}

// showsSigns reports whether the visitor sees the colours' signs. Until they choose, that depends on the palette.
func showsSigns(ctx context.Context, c nonogram.Colouring) bool {
	choice := views.VisitorOf(ctx).Preference("signs")
	return choice == "on" || choice == "auto" && confusable(c)
}

func chosenPaint(ctx context.Context, c nonogram.Colouring) nonogram.Cell {
	return game.ChosenPaint(c, views.VisitorOf(ctx).Preference("colour"))
}

func colourName(ctx context.Context, c nonogram.Colouring, paint nonogram.Cell) string {
	return views.VisitorOf(ctx).Lang.Colours(c.ColourName(paint))
}

// markNames tells what cells hold. It remembers, as a board asks for each of its cells.
type markNames map[nonogram.Cell]string

func (names markNames) of(ctx context.Context, c nonogram.Colouring, cell nonogram.Cell) string {
	if name, told := names[cell]; told {
		return name
	}
	switch cell {
	case nonogram.Blank:
		names[cell] = views.T(ctx, "puzzle.blank")
	case nonogram.Painted:
		names[cell] = views.T(ctx, "puzzle.painted")
	case nonogram.Crossed:
		names[cell] = views.T(ctx, "puzzle.crossed")
	default:
		names[cell] = colourName(ctx, c, cell)
	}
	return names[cell]
}
