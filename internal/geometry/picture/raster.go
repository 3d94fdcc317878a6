package picture

import (
	"image"
	"image/color"
	"math"

	"wfc/internal/geometry"
)

// raster is a z-buffer over one pane, with several samples along each side of a pixel.
type raster struct {
	pane          image.Rectangle
	camera        *camera
	budget        *geometry.Budget
	samples       int
	width, height int // in samples

	seen     []int32   // for each sample a position in surfaces, or nothing or shadow
	nearness []float32 // in samples
	surfaces []surface
	placed   []vec // the vertices of the item that is being added: x, y and nearness in samples
}

// The first two indexes of raster.surfaces are reserved for samples that show no triangle: the background, and a shadow on the floor.
const (
	nothing = iota
	shadow
)

// surface is a triangle that some sample sees, or once did.
type surface struct {
	item           *Item
	face           int32
	color          color.RGBA
	normal         vec
	slopeX, slopeY float32 // of its nearness
}

func newRaster(pane image.Rectangle, c *camera, budget *geometry.Budget) *raster {
	r := &raster{pane: pane, camera: c, budget: budget, samples: 2, surfaces: make([]surface, shadow+1)}
	if pane.Dx()*pane.Dy() > 2048*2048 {
		r.samples = 1
	}
	r.width, r.height = pane.Dx()*r.samples, pane.Dy()*r.samples
	r.seen, r.nearness = make([]int32, r.width*r.height), make([]float32, r.width*r.height)
	return r
}

func (r *raster) place(p vec) vec {
	at, nearness := r.camera.project(p)
	return vec{at.x - float64(r.pane.Min.X), at.y - float64(r.pane.Min.Y), nearness}.Mul(float64(r.samples))
}

func (r *raster) add(item *Item, triangles []triangle) {
	// Of two faces in one plane the first stays, whatever the rounding.
	const nearer = 0.02
	r.placed = r.placed[:0]
	for _, v := range item.Mesh.Vertices {
		r.placed = append(r.placed, r.place(v))
	}
	var lit surface // the last face that was seen; its triangles come in a row
	for _, t := range triangles {
		a, b, c := r.placed[t.corners[0]], r.placed[t.corners[1]], r.placed[t.corners[2]]
		plane := b.Sub(a).Cross(c.Sub(a))
		if math.Abs(plane[2]) <= 1e-9*plane.Len() {
			continue
		}
		slopeX, slopeY, number, isSeen := -plane[0]/plane[2], -plane[1]/plane[2], int32(len(r.surfaces)), false
		r.scan(a, b, c, func(y, from, to int) {
			seen, buffer := r.seen[y*r.width+from:y*r.width+to], r.nearness[y*r.width+from:y*r.width+to]
			nearness := a[2] + slopeX*(float64(from)+0.5-a[0]) + slopeY*(float64(y)+0.5-a[1])
			for x := range seen {
				if seen[x] <= shadow || float32(nearness) > buffer[x]+nearer {
					seen[x], buffer[x], isSeen = number, float32(nearness), true
				}
				nearness += slopeX
			}
		})
		if !isSeen {
			continue
		}
		if lit.item == nil || lit.face != t.face {
			lit = r.light(surface{item: item, face: t.face})
		}
		lit.slopeX, lit.slopeY = float32(slopeX), float32(slopeY)
		r.surfaces = append(r.surfaces, lit)
	}
}

// addShadow darkens the floor straight under an item, which shows where it stands and whether it floats.
func (r *raster) addShadow(item *Item, triangles []triangle, floor float64) {
	r.placed = r.placed[:0]
	for _, v := range item.Mesh.Vertices {
		r.placed = append(r.placed, r.place(vec{v[0], v[1], floor}))
	}
	for _, t := range triangles {
		r.scan(r.placed[t.corners[0]], r.placed[t.corners[1]], r.placed[t.corners[2]], func(y, from, to int) {
			for x, seen := range r.seen[y*r.width+from : y*r.width+to] {
				r.seen[y*r.width+from+x] = max(seen, shadow)
			}
		})
	}
}

// scan visits, row by row, the samples whose middles a triangle covers. Triangles that share a side leave no gap.
func (r *raster) scan(a, b, c vec, visit func(y, from, to int)) {
	if a[1] > b[1] {
		a, b = b, a
	}
	if b[1] > c[1] {
		b, c = c, b
	}
	if a[1] > b[1] {
		a, b = b, a
	}
	first := func(at float64, count int) int { return int(min(max(math.Ceil(at-0.5), 0), float64(count))) }
	crossing := func(top, bottom vec, y float64) int {
		return first(top[0]+(bottom[0]-top[0])*(y-top[1])/(bottom[1]-top[1]), r.width)
	}
	for y, end := first(a[1], r.height), first(c[1], r.height); y < end; y++ {
		middle := float64(y) + 0.5
		top, bottom := a, b
		if middle >= b[1] {
			top, bottom = b, c
		}
		one, other := crossing(a, c, middle), crossing(top, bottom, middle)
		from, to := min(one, other), max(one, other)
		if !r.budget.Spend(1 + (to-from)/8) {
			return
		}
		if from < to {
			visit(y, from, to)
		}
	}
}
