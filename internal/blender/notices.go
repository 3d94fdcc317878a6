package blender

import (
	"math"

	"wfc/internal/diag"
)

// Notice is a warning about a call.
type Notice struct {
	*diag.Diagnostic
	Kind NoticeKind
	// Name is that of the object or material which is missing or gone.
	Name string
	// IsDeleteOrRename is set if the call only deletes or renames the missing object. That is often meant: a workflow may delete the
	// "Table" of an earlier run before it creates a new one.
	IsDeleteOrRename bool
}

// NoticeKind tells notices apart.
type NoticeKind uint8

// The kinds of notice. Their order matters: Refused and each kind after it mean that the call fails if the scene starts empty.
const (
	Surprising      NoticeKind = iota // the call succeeds, but hardly does what was meant
	UnknownName                       // the tool has no such argument, or its own name looks misspelt
	Refused                           // although the tool's schema allows it
	Malformed                         // the schema forbids it
	MissingArgument                   // likewise
	NeedsScene                        // it needs something that the scene may have had at the start
	MissingObject                     // no call has created the object so far
	MissingMaterial                   // likewise
	GoneObject                        // an earlier call has deleted, renamed or joined the object
)

// FailsInAnyScene reports whether Blender refuses the call whatever the scene had at the start.
func (k NoticeKind) FailsInAnyScene() bool { return k >= Refused && k < NeedsScene || k == GoneObject }

// Size is a size or a scale along one axis, which a call gives to an object.
type Size struct {
	diag.Argument
	Value float64
	// Consequence says what Blender builds if it is not positive, where that is not simply flat or inside out.
	Consequence string
}

// notice records a notice, and keeps the first refusal as an error. Its diagnostic must be complete.
func (c *call) notice(n Notice) {
	c.Notices = append(c.Notices, n)
	if n.Kind >= Refused && c.refusal == nil && !c.hasMissedCall {
		c.refusal = n.Clone().From(c.site)
		c.refusal.Severity, c.refusal.LacksInput = diag.Error, !n.Kind.FailsInAnyScene()
	}
}

func (c *call) warning(rule diag.Rule, at diag.Argument, format string, args ...any) *diag.Diagnostic {
	return diag.Warningf(rule, c.site.ArgumentAt(at), format, args...)
}

// failing starts the diagnostic for a call that Blender refuses. The zero Argument stands for the whole call.
func (c *call) failing(at diag.Argument, format string, args ...any) *diag.Diagnostic {
	return c.warning(diag.FailingCall, at, format, args...)
}

func (c *call) refuse(d *diag.Diagnostic)   { c.notice(Notice{Diagnostic: d, Kind: Refused}) }
func (c *call) surprise(d *diag.Diagnostic) { c.notice(Notice{Diagnostic: d, Kind: Surprising}) }

// knowsState reports whether the model has followed every call that can change modifiers, materials and selections.
func (c *call) knowsState() bool { return !c.hasMissedCall && c.unknownObjectsCause == nil }

// knowsMode is the same for the mode and the active object, which an unknown tool may change too.
func (c *call) knowsMode() bool { return c.knowsState() && c.lostTrack == nil }

// knowsNames is the same for which objects there are.
func (c *call) knowsNames() bool { return !c.hasMissedNames && c.unknownObjectsCause == nil }

// LooksLikeDegrees reports whether an angle is one that people write in degrees: a whole multiple of 5, from 10 up.
func LooksLikeDegrees(angle float64) bool { return math.Abs(angle) >= 10 && math.Mod(angle, 5) == 0 }

// DegreesWarning returns the diagnostic for such an angle.
func DegreesWarning(at diag.Range, angle float64) *diag.Diagnostic {
	return diag.Warningf(diag.DegreesAsRadians, at, "%g looks like degrees, but angles are in radians", angle).
		Notef("%g radians turn by %.0f degrees; for degrees write %gdeg in edition 2 or in an expression, or else %.4f",
			angle, math.Mod(angle*180/math.Pi, 360), angle, angle*math.Pi/180)
}
