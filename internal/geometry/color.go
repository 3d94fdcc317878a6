package geometry

// Color is linear red, green, blue and alpha, each from 0 to 1.
type Color [4]float64

// Unpainted is the colour in which an object without a material is shown.
var Unpainted = Color{0.56, 0.6, 0.66, 1}

// SmoothCosine is that of 35 degrees. Faces that meet at less, as those of a cylinder do, have no edge drawn between them.
const SmoothCosine = 0.82
