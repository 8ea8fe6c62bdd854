package robots

import (
	"bytes"
	"image"

	"github.com/grilla/grilla/domain"
)

// Unknown stands, in a [Simulation.View], for a cell that no robot senses. No board holds it.
const Unknown Cell = '?'

// sensed returns the cells that a robot at p senses: those within the radius
// of it along both axes, through walls too. A radius of 0 is its own cell.
func (b Board) sensed(p domain.Point, radius int) image.Rectangle {
	radius = min(radius, len(b.cells))
	around := image.Rect(p.X-radius, p.Y-radius, p.X+radius+1, p.Y+radius+1)
	return around.Intersect(image.Rect(0, 0, b.width, b.Height()))
}

// senses is what robots of limited senses have come to know.
type senses struct {
	radius int
	first  []int32 // by cell: one more than the tick at which it was first sensed, or 0
}

// SimulateWithSense is [Simulate] for robots that sense only the cells within
// the radius of them along both axes, through walls too. A radius of 0 is a
// robot's own cell. The rules are the same, and the run keeps the radius.
func SimulateWithSense(board Board, radius int) (*Simulation, error) {
	if radius < 0 {
		return nil, domain.Refuse("robots.sense_range", "Got", radius)
	}
	s, err := Simulate(board)
	if err != nil {
		return nil, err
	}
	s.senses = &senses{radius, make([]int32, len(board.cells))}
	for robot := range s.robots {
		s.discover(board.sensed(s.Place(robot), radius), image.Rectangle{})
	}
	return s, nil
}

// sense notes what the robots' latest steps have brought within their senses.
func (s *Simulation) sense() {
	s.discovered = s.discovered[:0]
	for robot, was := range s.stands[len(s.stands)-2*s.robots:][:s.robots] {
		if from, to := was.place(), s.Place(robot); from != to {
			s.discover(s.board.sensed(to, s.senses.radius), s.board.sensed(from, s.senses.radius))
		}
	}
}

// discover notes the cells of an area as sensed. It skips those of another that is known already.
func (s *Simulation) discover(area, known image.Rectangle) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			p := domain.Point{X: x, Y: y}
			if image.Pt(x, y).In(known) {
				x = known.Max.X - 1
			} else if first := &s.senses.first[s.board.index(p)]; *first == 0 {
				*first, s.discovered = int32(s.Ticks()+1), append(s.discovered, p)
			}
		}
	}
}

// Discovered returns the cells that the robots sense now for the first time,
// if their senses are limited. The result holds until the next tick.
func (s *Simulation) Discovered() []domain.Point { return s.discovered }

// View returns the floor as the robots sense it now, a string for each row:
// [Clean], [Dirt] that is still there, [Wall] or [Unknown]. It shows no robots.
func (s *Simulation) View() []string {
	radius := len(s.board.cells)
	if s.senses != nil {
		radius = s.senses.radius
	}
	view := bytes.Repeat([]byte{byte(Unknown)}, len(s.floor))
	for robot := range s.robots {
		area := s.board.sensed(s.Place(robot), radius)
		for y := area.Min.Y; y < area.Max.Y; y++ {
			from, to := y*s.board.width+area.Min.X, y*s.board.width+area.Max.X
			copy(view[from:to], s.floor[from:to])
		}
		if area.Dx()*area.Dy() == len(view) {
			break
		}
	}
	return Board{s.board.width, string(view)}.Rows()
}

// Sense returns the radius of the robots' senses, if they were limited.
func (r *Run) Sense() (radius int, limited bool) {
	if r.senses == nil {
		return 0, false
	}
	return r.senses.radius, true
}

// Sensed reports whether some robot has sensed p by a tick. Robots whose senses are not limited know the whole board.
func (r *Run) Sensed(p domain.Point, tick int) bool {
	if on := p.In(r.board.width, r.board.Height()); !on || r.senses == nil {
		return on
	}
	first := int(r.senses.first[r.board.index(p)])
	return first > 0 && first <= r.clamp(tick)+1
}
