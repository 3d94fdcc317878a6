package frame

import (
	"wfc/internal/blender"
	"wfc/internal/geometry"
	"wfc/internal/lang/flow"
)

// Measure has work look at the model from the current frame, with any lifted object where it belongs.
func (p *Placer) Measure(work func(blender.Viewpoint)) {
	var from blender.Viewpoint
	if p.state.Frame != nil {
		from = viewpoint{&p.names, p.state.Frame}
	}
	if lifted := &p.lifted; lifted.object != nil {
		lifted.object.WhilePlaced(lifted.location, lifted.rotation, func() { work(from) })
	} else {
		work(from)
	}
}

// viewpoint implements blender.Viewpoint.
type viewpoint struct {
	names *names
	frame *flow.Frame
}

func (v viewpoint) Pose() *geometry.Pose       { return &v.frame.Pose }
func (v viewpoint) Resolve(name string) string { return v.names.resolve(name) }
func (v viewpoint) Depth() int                 { return len(v.names.levels) }

func (v viewpoint) NameIn(level int, world string) (string, bool) {
	return v.names.nameIn(&v.names.levels[len(v.names.levels)-1-level], world)
}
