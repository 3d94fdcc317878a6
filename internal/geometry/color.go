package geometry

// Color is linear red, green, blue and alpha, each from 0 to 1.
type Color [4]float64
