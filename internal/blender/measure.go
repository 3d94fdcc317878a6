package blender

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"wfc/internal/diag"
	"wfc/internal/geometry"
	"wfc/internal/geometry/solid"
	"wfc/internal/limit"
	"wfc/internal/value"
)

// Measure answers a function of the language that looks at the model: objects, bounds, dimensions, volume, gap or overlap.
// The warning, if there is one, and an error without a place are about the function's call. from is nil outside all frames.
// With mustBeSure, measuring an object whose shape is unknown is an error.
func (m *Model) Measure(function string, arguments []value.Value, from Viewpoint, mustBeSure bool,
) (result value.Value, warning, failure *diag.Diagnostic) {
	failure = m.Refusal()
	if failure != nil {
		return result, nil, failure
	}
	m.budget.Spend(1000)
	q := query{Model: m, function: function, from: from, mustBeSure: mustBeSure}
	switch function {
	case "objects":
		result = q.names(arguments[0])
	case "bounds":
		result = q.bounds(arguments[0])
	default:
		if first, second := q.shapes(arguments[0]), q.shapes(arguments[1:]...); q.failure == nil {
			result = q.measure(first, second)
		}
	}
	switch err := m.budget.Err(); {
	case q.failure != nil:
	case errors.Is(err, geometry.ErrOverBudget):
		q.failure = diag.Errorf(diag.Limit, diag.Range{}, "the work on meshes passes %s steps here", limit.GeometryWork)
	case err != nil:
		q.failure = diag.AlreadyReported()
	}
	return result, q.warning, q.failure
}

// Viewpoint is the frame that a measurement is made in.
type Viewpoint interface {
	// Pose takes its coordinates to the world's.
	Pose() *geometry.Pose
	// Resolve returns the world's name for one that is written in the frame.
	Resolve(name string) string
	// Depth counts the frame and those around it.
	Depth() int
	// NameIn returns what an object is called in the frame that is some levels further out, and false if that has not made it.
	NameIn(level int, world string) (string, bool)
}

// query is one call of such a function. It keeps its first warning and its first error.
type query struct {
	*Model
	function         string
	from             Viewpoint
	mustBeSure       bool
	warning, failure *diag.Diagnostic
}

func (q *query) failf(rule diag.Rule, format string, args ...any) *diag.Diagnostic {
	d := diag.Errorf(rule, diag.Range{}, format, args...)
	q.failure = cmp.Or(q.failure, d)
	return d
}

func (q *query) warnf(cause *Doubt, format string, args ...any) {
	if q.warning == nil {
		q.warning = diag.Warningf(diag.InexactObject, diag.Range{}, format, args...).Notef("%s", cause)
	}
}

func (q *query) warnOfGuess(name string, cause *Doubt) {
	if q.mustBeSure && cause.strength == certainty {
		q.failf(diag.InexactObject, "an assertion cannot use %s here, since the shape of %q is unknown", q.function, name).Notef("%s", cause)
	} else {
		q.warnf(cause, "%s measures a guess, since the shape of %q is inexact", q.function, name)
	}
}

func (q *query) names(argument value.Value) value.Value {
	var names []string
	for _, o := range q.match(argument) {
		name := o.Name
		if q.from != nil {
			name, _ = q.from.NameIn(0, o.Name)
		}
		names = append(names, name)
	}
	return value.Strings(names)
}

// objectsFor is match for a function that needs some.
func (q *query) objectsFor(argument value.Value) []*Object {
	objects := q.match(argument)
	if objects == nil {
		q.failf(diag.UnknownObject, "%s is given no objects", q.function)
	}
	return objects
}

// match returns the objects that a name, a pattern or a list of them stands for, in the order of their creation.
func (q *query) match(argument value.Value) (found []*Object) {
	patterns := []value.Value{argument}
	if argument.Kind() == value.KindList {
		patterns = argument.Items()
	}
	for _, pattern := range patterns {
		if pattern.Kind() != value.KindString {
			q.failf(diag.WrongType, "%s takes the name of an object, a pattern or a list of them, not %s", q.function, pattern.Brief())
			return nil
		}
		fitting := q.matchOne(pattern.AsString())
		if fitting == nil && q.function != "objects" {
			q.reportNoMatch(pattern.AsString())
		}
		found = append(found, fitting...)
	}
	if len(patterns) > 1 {
		slices.SortFunc(found, func(a, b *Object) int { return cmp.Compare(a.number, b.number) })
	}
	return slices.Compact(found)
}

// matchOne looks among the objects of the innermost frame first. Only a measurement goes on outwards, if it finds none there.
func (q *query) matchOne(pattern string) []*Object {
	name, depth := pattern, 0
	if q.from != nil {
		name, depth = q.from.Resolve(pattern), q.from.Depth()
	}
	candidates, isName := q.Objects, false
	if o := q.objects.byName[name]; o != nil {
		candidates, isName = func() []*Object { return []*Object{o} }, true
	} else if q.unknownObjectsCause != nil {
		q.warnf(q.unknownObjectsCause, "there may be objects like %q that the model lacks", pattern)
	}
	if !isName && !strings.ContainsAny(pattern, "*?") {
		return nil
	}
	for level := range depth + 1 {
		var found []*Object
		for _, o := range candidates() {
			name, isOwn := o.Name, true
			if level < depth {
				name, isOwn = q.from.NameIn(level, o.Name)
			}
			if isOwn && (isName || q.budget.Spend(len(pattern)) && !o.IsHidden && Matches(pattern, name)) {
				found = append(found, o)
			}
		}
		if found != nil || q.function == "objects" {
			return found
		}
	}
	return nil
}

// Matches reports whether a name fits a pattern in which only * and ? are special. Unlike path.Match, it takes [, \ and / for letters.
func Matches(pattern, name string) bool {
	// After a mismatch, the last * takes one more character. An earlier one never needs to.
	afterStar, retry, hasStar := "", "", false
	for name != "" {
		_, size := utf8.DecodeRuneInString(name)
		switch {
		case pattern == "*":
			return true
		case strings.HasPrefix(pattern, "*"):
			pattern = pattern[1:]
			afterStar, retry, hasStar = pattern, name, true
		case strings.HasPrefix(pattern, "?"):
			pattern, name = pattern[1:], name[size:]
		case strings.HasPrefix(pattern, name[:size]):
			pattern, name = pattern[size:], name[size:]
		case !hasStar:
			return false
		default:
			_, size = utf8.DecodeRuneInString(retry)
			retry = retry[size:]
			pattern, name = afterStar, retry
		}
	}
	return strings.Trim(pattern, "*") == ""
}

func (q *query) reportNoMatch(pattern string) {
	if end, hasEnded := q.endings[pattern]; hasEnded {
		q.failf(diag.UnknownObject, "the object %q is gone by now", pattern).Notef("it is %s at %s", end.how, end.at.FileLine())
		return
	}
	d := q.failf(diag.UnknownObject, "no object matches %q", pattern).Suggest(pattern, q.objects.sorted)
	if len(q.Objects()) == 0 {
		d.Notef("%s sees what the calls before it have built, and that is nothing so far", q.function)
	}
}

// shapes builds what an argument stands for, if there is one.
func (q *query) shapes(argument ...value.Value) []*Shape {
	if len(argument) == 0 {
		return nil
	}
	shapes, failure := q.Shapes(q.objectsFor(argument[0]))
	q.failure = cmp.Or(q.failure, failure)
	for _, s := range shapes {
		if s.Doubt != nil {
			q.warnOfGuess(s.Name, s.Doubt)
		}
	}
	return shapes
}

func (q *query) measure(first, second []*Shape) value.Value {
	switch q.function {
	case "dimensions":
		if len(first) > 1 {
			q.failf(diag.BadValue, "dimensions takes one object, and this matches %d", len(first)).Notef("bounds measures several together")
		}
		return PointValue(first[0].Dimensions(), first[0].Bounds.Reach())
	case "volume":
		return figure(q.volume(first), 0)
	}
	if q.function == "overlap" {
		q.volume(slices.Concat(first, second)) // for its error about an open surface
		return figure(solid.UnionVolume(solid.Shared(q.parts(first), q.parts(second), q.budget), q.budget), 0)
	}
	all := Bounds(slices.Concat(first, second))
	return figure(q.gap(q.solids(first), q.solids(second)), all.Reach())
}

func (q *query) gap(a, b []*solid.Solid) float64 {
	if a == nil || b == nil {
		q.failf(diag.BadValue, "gap needs faces on both sides, and one has none")
		return 0
	}
	least, tree := math.MaxFloat32, solid.Index(b)
	for _, s := range a {
		tree.Nearest(q.budget, &s.Bounds, &least, func(i int) { least = solid.Distance(s, b[i], least, q.budget) })
	}
	return least
}

func (q *query) solids(shapes []*Shape) (solids []*solid.Solid) {
	for _, s := range shapes {
		if whole := s.Solid(q.budget); !whole.IsEmpty() {
			solids = append(solids, whole)
		}
	}
	return solids
}

func (q *query) parts(shapes []*Shape) (parts []*solid.Solid) {
	for _, s := range shapes {
		parts = append(parts, s.Shells(q.budget)...)
	}
	return parts
}

func (q *query) volume(shapes []*Shape) (sum float64) {
	for _, s := range shapes {
		q.budget.Spend(stepsForElement * len(s.Mesh.Faces))
		volume, isClosed := s.Volume()
		sum += volume
		if !isClosed {
			q.failf(diag.BadValue, "%q is an open surface, which has no volume", s.Name)
		}
	}
	return sum
}

// PointValue returns a point as a list, without the noise of rounding in a model that reaches so far.
func PointValue(p geometry.Vec, reach float64) value.Value {
	return value.List(figure(p[0], reach), figure(p[1], reach), figure(p[2], reach))
}

// figure keeps 12 digits of a number, or of a magnitude if that is larger. So a plank of 0.3 measures 0.3, and a gap of 1e-17 is none.
func figure(number, magnitude float64) value.Value {
	magnitude = max(magnitude, math.Abs(number))
	if magnitude > 0 {
		decimals := min(max(11-int(math.Floor(math.Log10(magnitude))), 0), 40)
		number, _ = strconv.ParseFloat(strconv.FormatFloat(number, 'f', decimals, 64), 64)
	}
	return value.Float(number + 0)
}
