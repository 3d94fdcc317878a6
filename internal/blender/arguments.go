package blender

import (
	"slices"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/geometry"
	"wfc/internal/value"
)

// call is one call on its way through the model. Its methods read the arguments as
// the server does: null is as good as absent, and text may stand for a number or a list.
type call struct {
	*Model
	tool     *Tool
	name     string // of the tool
	params   value.Value
	site     diag.CallSite
	isTurned bool

	// named is the object that the call has created or renamed, and askedName the name that it gave for it, if any.
	named     *Object
	askedName string
	isRename  bool
	// newMaterial is the material that the call has created.
	newMaterial *Material
}

// checkNames looks for slips in the names of the tool and its arguments. It runs only
// where meshes are built, since plain lint leaves those to the server's own list of tools.
func (c *call) checkNames() {
	if !c.buildsMeshes() && !c.ChecksSpelling {
		return
	}
	if c.tool.name != c.name {
		if i := slices.IndexFunc(tools, func(t Tool) bool { return !t.isFamily() && diag.OneTypoApart(t.name, c.name) }); i >= 0 {
			c.notice(Notice{Kind: UnknownName, Diagnostic: c.failing(diag.Argument{}, "blender-ai-mcp has no tool %q", c.name).
				Suggest(c.name, func() []string { return []string{tools[i].name} })})
		}
	}
	for _, name := range c.params.Keys() {
		if c.tool.arguments != nil && !slices.Contains(c.tool.arguments, name) {
			c.notice(Notice{Kind: UnknownName, Diagnostic: c.warning(diag.IgnoredArgument, diag.Argument{Name: name, IsKey: true},
				"%s has no argument %q", c.name, name).Suggest(name, func() []string { return c.tool.arguments })})
		}
	}
}

func (c *call) has(name string) bool { return !c.params.Field(name).IsNull() }

func (c *call) malformed(name, wanted string) {
	if given := c.params.Field(name); given.IsNull() {
		c.notice(Notice{Kind: MissingArgument, Diagnostic: c.failing(diag.Argument{}, "%s needs the argument %q", c.name, name)})
	} else {
		c.notice(Notice{
			Kind: Malformed, Diagnostic: c.failing(diag.Argument{Name: name}, "%s must be %s, not %s", name, wanted, given.Brief()),
		})
	}
}

// text returns "" for an argument that is absent.
func (c *call) text(name string) string {
	v := c.params.Field(name)
	if v.Kind() != value.KindString && !v.IsNull() {
		c.malformed(name, "text")
	}
	return v.AsString()
}

func (c *call) requiredText(name string) (text string, ok bool) {
	v := c.params.Field(name)
	if v.Kind() != value.KindString {
		c.malformed(name, "text")
	}
	return v.AsString(), v.Kind() == value.KindString
}

// choice returns one of some words, which the call may give in any case, or "".
func (c *call) choice(name string, choices []string) string {
	text, ok := c.requiredText(name)
	word := strings.ToUpper(strings.TrimSpace(text))
	if slices.Contains(choices, word) {
		return word
	}
	if ok {
		c.refuse(suggesting(c.failing(diag.Argument{Name: name}, "Blender has no %s %q", strings.ReplaceAll(name, "_", " "), text), word,
			choices))
	}
	return ""
}

// suggesting names the closest choice, or else some of them.
func suggesting(d *diag.Diagnostic, word string, choices []string) *diag.Diagnostic {
	if note := diag.DidYouMean(word, choices); note != "" {
		return d.Notef("%s", note)
	}
	return d.Notef("there are %s", diag.Some(choices))
}

func asNumber(v value.Value) (number float64, ok bool) {
	if v.Kind() == value.KindString {
		v, _ = value.ParseNumber(strings.TrimSpace(v.AsString()))
	}
	return v.Float(), v.IsNumeric()
}

func (c *call) number(name string, absent float64) float64 {
	v := c.params.Field(name)
	if number, ok := asNumber(v); ok {
		return number
	}
	if !v.IsNull() {
		c.malformed(name, "a number")
	}
	return absent
}

func (c *call) flag(name string, absent bool) bool {
	v := c.params.Field(name)
	if v.Kind() == value.KindString {
		v, _ = value.ParseBool(v.AsString())
	}
	if v.IsNull() {
		return absent
	}
	return v.Truth()
}

// data returns an argument that may be JSON text, if it is of a kind, and else null.
func (c *call) data(name string, kind value.Kind, wanted string) value.Value {
	switch v := c.params.Field(name); v.Kind() {
	case kind:
		return v
	case value.KindNull:
	case value.KindString:
		if decoded, err := value.FromJSON(v.AsString()); err == nil && decoded.Kind() == kind {
			return decoded
		}
		c.refuse(c.failing(diag.Argument{Name: name}, "%s must be %s, not the text %s", name, wanted, v.Brief()))
	default:
		c.malformed(name, wanted)
	}
	return value.Value{}
}

// numbers fills the start of a buffer from a list of at least 3 numbers. An empty list is as good as none.
func (c *call) numbers(name string, into []float64, wanted string) bool {
	list := c.data(name, value.KindList, wanted)
	if list.Len() == 0 {
		return false
	}
	if list.Len() < 3 || list.Len() > len(into) {
		c.refuse(c.failing(diag.Argument{Name: name}, "%s must be %s, but has %d", name, wanted, list.Len()))
		return false
	}
	for i, item := range list.Items() {
		var ok bool
		into[i], ok = asNumber(item)
		if !ok {
			c.malformed(name, wanted)
			return false
		}
	}
	return true
}

// vector returns the value for absent too if the argument is wrong.
func (c *call) vector(name string, absent geometry.Vec) (v geometry.Vec, isGiven bool) {
	if !c.numbers(name, v[:], "a list of 3 numbers") {
		return absent, false
	}
	return v, true
}

func (c *call) angles(name string, absent geometry.Vec) geometry.Vec {
	v, isGiven := c.vector(name, absent)
	if axis := slices.IndexFunc(v[:], LooksLikeDegrees); isGiven && axis >= 0 && !c.isTurned {
		c.surprise(DegreesWarning(c.site.ArgumentAt(diag.Argument{Name: name, Item: axis + 1}), v[axis]))
	}
	return v
}
