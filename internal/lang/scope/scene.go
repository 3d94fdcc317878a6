package scope

import (
	"wfc/internal/lang/expr"
	"wfc/internal/value"
)

// Scene is all that the language knows of the program that the calls are for. Package scene has the one for Blender.
type Scene interface {
	// Lookup returns the variable of a name such as mode, or nil if the scene has none.
	Lookup(name string, view expr.View) *expr.Variable
	Names() []string
	// IsMeasured reports whether a name, such as width, gets a value once the context gives the size of an object.
	IsMeasured(name string) bool
	// Auto returns a value such as $AUTO_BEVEL. It reports false if the dimensions are not three numbers.
	Auto(name string, dimensions value.Value) (value.Value, bool)
	// MissCalls tells the scene that an error caused some calls to be skipped. The simulated model is then incomplete, so later checks
	// must not draw conclusions from it.
	MissCalls()
}
