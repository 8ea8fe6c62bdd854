package nonogram

import "math"

type matrix [3][3]float64

func (m matrix) times(v [3]float64) (product [3]float64) {
	for i, row := range m {
		product[i] = row[0]*v[0] + row[1]*v[1] + row[2]*v[2]
	}
	return product
}

// visions turn light into what is seen with all three kinds of cone, and without each
// of them, by the model of Machado, Oliveira and Fernandes (2009).
var visions = [...]matrix{
	{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
	{{0.1523, 1.0526, -0.2049}, {0.1145, 0.7863, 0.0992}, {-0.0039, -0.0481, 1.0520}},
	{{0.3673, 0.8606, -0.2280}, {0.2801, 0.6725, 0.0474}, {-0.0118, 0.0429, 0.9689}},
	{{1.2555, -0.0767, -0.1788}, {-0.0784, 0.9308, 0.1476}, {0.0047, 0.6914, 0.3039}},
}

// glare is the light that a screen reflects, which hides differences between dark colours.
const glare = 0.02

// oklab places light in the Oklab space, where equal distances look about equally large.
func oklab(light [3]float64) [3]float64 {
	cones := matrix{{0.4122, 0.5363, 0.0514}, {0.2119, 0.6807, 0.1074}, {0.0883, 0.2817, 0.6300}}.times(light)
	for i, response := range cones {
		cones[i] = math.Cbrt(max(response, 0) + glare)
	}
	return matrix{{0.2105, 0.7936, -0.0041}, {1.9780, -2.4286, 0.4506}, {0.0259, 0.7828, -0.8087}}.times(cones)
}

// Distance returns how different two colours look to whoever tells them apart worst, with or without
// colour blindness. It is 0 for equal colours and about 0.7 for black and white; under 0.1 they are easily confused.
func (c RGB) Distance(other RGB) float64 {
	least, ours, theirs := math.Inf(1), c.linear(), other.linear()
	for _, vision := range visions {
		a, b := oklab(vision.times(ours)), oklab(vision.times(theirs))
		least = min(least, math.Hypot(a[0]-b[0], math.Hypot(a[1]-b[1], a[2]-b[2])))
	}
	return least
}

// Distance returns the [RGB.Distance] from a colour to the one that is most like it in the palette, or 1 if that is empty.
func (p Palette) Distance(colour RGB) float64 {
	least := 1.0
	for _, own := range p {
		least = min(least, own.Distance(colour))
	}
	return least
}

// Another picks a colour to add: the first of a list that is easy to tell from all of the palette's, or else the least hard.
func (p Palette) Another() RGB {
	const distinct = 0.12
	best := pickable[0]
	for _, colour := range pickable {
		if p.Distance(best) < min(distinct, p.Distance(colour)) {
			best = colour
		}
	}
	return best
}
