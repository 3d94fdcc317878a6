package blender

import (
	"fmt"
	"hash/fnv"
	"path/filepath"
	"strconv"

	"wfc/internal/diag"
	"wfc/internal/value"
)

// Call is a tool call, as the scene needs to see it.
type Call interface {
	Tool() string
	Params() value.Value
	CallSite() diag.CallSite
	// IsTurned reports whether a frame has added to the call's angles.
	IsTurned() bool
}

// givenSite is the entry of a context file that names an object.
type givenSite diag.Range

func (s givenSite) At() diag.Range                      { return diag.Range(s) }
func (s givenSite) ArgumentAt(diag.Argument) diag.Range { return diag.Range(s) }
func (givenSite) Iteration() string                     { return "" }
func (givenSite) Callers() []diag.Range                 { return nil }

// Doubt is why an object is inexact: the first call whose effect on it the model could only guess.
type Doubt struct {
	CallSite diag.CallSite
	Reason   string // such as "mesh_bevel is not modelled"
	// Trail is a hash of all such calls. Two inexact objects with other trails may differ although their guesses do not.
	Trail    uint64
	strength strength
}

// strength says how much a doubt takes from what is known of a shape.
type strength int8

const (
	// premise is that of the box which stands for an object of the context. All that is said of the object is true of that box.
	premise strength = iota - 2
	// suspicion is cast by a tool that blender-ai-mcp does not have. It most likely belongs to another server.
	suspicion
	// certainty is that of all other doubts.
	certainty
)

// IsUnknown reports whether nothing is known of the shape. d may be nil.
func (d *Doubt) IsUnknown() bool { return d != nil && d.strength > premise }

// outweighs reports whether d says more than another doubt. Either may be nil.
func (d *Doubt) outweighs(other *Doubt) bool {
	return d != nil && (other == nil || d.strength > other.strength)
}

// String returns the reason with its place.
func (d *Doubt) String() string { return d.Reason + " (" + d.CallSite.At().FileLine() + ")" }

// and returns the doubt about an object that has both. Either may be nil.
func (d *Doubt) and(later *Doubt) *Doubt {
	switch {
	case d == nil:
		return later
	case later == nil:
		return d
	}
	const prime = 1099511628211
	both := *d
	if later.outweighs(d) {
		both = *later
	}
	both.Trail = d.Trail*prime + later.Trail
	return &both
}

// doubt returns the doubt that this call casts.
func (c *call) doubt(reason string) *Doubt {
	d := &Doubt{CallSite: c.site, Reason: reason}
	if c.tool.name == "" {
		d.strength = suspicion
	}
	if !c.buildsMeshes() {
		return d
	}
	text := []byte(c.name)
	for name, v := range c.params.Entries() {
		if name != "name" && name != "location" {
			entry := fnv.New64a()
			entry.Write(value.AppendJSON(append(text, name...), v))
			d.Trail += entry.Sum64() // a sum, since the order of the arguments means nothing
		}
	}
	tool := fnv.New64a()
	tool.Write([]byte(c.name))
	d.Trail += tool.Sum64()
	return d
}

func (c *call) notModelled() *Doubt { return c.doubt(c.name + " is not modelled") }

// Describe returns the file and line of a site, and those of the step in the top file that led there.
func Describe(site diag.CallSite) string {
	if callers := site.Callers(); callers != nil {
		return site.At().FileLine() + " for " + callers[len(callers)-1].FileLine()
	}
	return site.At().FileLine()
}

// Line is the short form of Describe for a table: "20" in the top file, and "20, box.yaml:13" in a sub-workflow.
func Line(site diag.CallSite, topFile string) string {
	at, callers := site.At(), site.Callers()
	switch {
	case callers != nil:
		return fmt.Sprintf("%d, %s:%d", callers[len(callers)-1].From().Line, filepath.Base(at.Source.Name), at.From().Line)
	case at.Source.Name != topFile: // the context file
		return at.FileLine()
	}
	return strconv.Itoa(at.From().Line)
}
