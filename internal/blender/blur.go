package blender

import (
	"cmp"
	"math"
	"slices"

	"wfc/internal/blender/editmesh"
	"wfc/internal/diag"
	"wfc/internal/geometry"
)

// blur is how far one call may have left a surface from Blender's. It is a ball in the space that the mesh had then,
// and so an ellipsoid once the mesh is stretched.
type blur struct {
	radius float64
	// toBody takes that space to the one that the mesh has now.
	toBody geometry.Matrix
	site   diag.CallSite
	// width is that of a bevel, or 0.
	width float64
	// object is the name of the cutter or the piece that it comes from, or "" for the body's own object.
	object string
}

// blurs are those of one body. Bodies share the slice, so it is never changed in place.
type blurs []blur

func (all blurs) transformed(by geometry.Matrix) blurs {
	all = slices.Clone(all)
	for i := range all {
		all[i].toBody = by.Mul4(all[i].toBody)
	}
	return all
}

// of returns the blurs of an object for use in another's body.
func (all blurs) of(object string) blurs {
	all = slices.Clone(all)
	for i := range all {
		all[i].object = cmp.Or(all[i].object, object)
	}
	return all
}

func (all blurs) times(factor float64) blurs {
	all = slices.Clone(all)
	for i := range all {
		all[i].radius *= factor
	}
	return all
}

// within returns the most by which the surface may be off, after a transform.
func (all blurs) within(after geometry.Matrix) (most float64) {
	for _, b := range all {
		most = max(most, b.radius*geometry.Stretch(after.Mul4(b.toBody)))
	}
	return most
}

// margins is within for each axis, after a transform.
func (all blurs) margins(after geometry.Matrix) (most geometry.Vec) {
	for _, b := range all {
		toWorld := after.Mul4(b.toBody).Mat3()
		for axis := range most {
			most[axis] = max(most[axis], b.radius*toWorld.Row(axis).Len())
		}
	}
	return most
}

// refine gives a body the mesh that a bevel or a subdivision has made of it. unknown is the doubt for a fit without a bound.
func (b *builder) refine(result *body, mesh editmesh.Mesh, fit editmesh.Fit, width float64, unknown *Doubt) {
	b.store(result, mesh, unknown.CallSite)
	added := blur{radius: fit.Within + result.blurs.within(geometry.Identity()), toBody: geometry.Identity(), site: unknown.CallSite, width: width}
	if math.IsInf(fit.Within, 1) {
		result.doubt, added.radius = result.doubt.and(unknown), 0
	}
	if fit.IsRough {
		result.rough, result.lacksVertices = result.rough.and(unknown), true
	}
	if fit.Within > 0 {
		result.blurs = append(slices.Clip(result.blurs), added)
	}
}

// needFaces makes a body unknown if the model has only its surface, since what comes next depends on its faces.
func (b *body) needFaces(site diag.CallSite) {
	if b.rough != nil {
		b.doubt = b.doubt.and(&Doubt{CallSite: site, Reason: "this depends on the faces of a bevel that is only roughly modelled"})
	}
}

// needNormals is needFaces for an operation that would magnify a small error in the place of a vertex.
func (b *body) needNormals(site diag.CallSite) {
	if b.blurs != nil {
		b.doubt = b.doubt.and(&Doubt{CallSite: site, Reason: "this depends on the exact faces of a bevel or a subdivision"})
	}
}
