package frame

import (
	"cmp"
	"strings"

	"wfc/internal/blender"
	"wfc/internal/diag"
	"wfc/internal/value"
)

// rename gives each object that a call mentions the world's name for it, and checks that a new name is free.
func (c *placing) rename() *diag.Diagnostic {
	prefix, argumentOfNew := "", ""
	if c.frame != nil {
		prefix = c.frame.Prefix
	}
	for _, argument := range c.plan.objects {
		given := c.arguments[argument.position]
		switch {
		case argument.Action == blender.Create && given.AsString() != "":
			c.created, argumentOfNew = prefix+given.AsString(), c.keys.Names()[argument.position]
			if prefix != "" {
				c.set(argumentOfNew, value.String(c.created))
			}
		case argument.Action == blender.Create || c.frame == nil || prefix == "" && c.model == nil:
		default:
			c.arguments[argument.position], c.isChanged = argument.Renamed(given, c.resolve), true
		}
	}
	// A primitive without a name needs one to put the prefix before. In edit mode it makes no object.
	if c.created == "" && prefix != "" && c.space.Creates && !c.isEditing() {
		if stem := c.plan.tool.DefaultName(c.argument("primitive_type")); stem != "" {
			c.created = prefix + c.free(&c.levels[len(c.levels)-1], stem, "")
			c.set("name", value.String(c.created))
		}
	}
	if prefix != "" && len(c.created) > blender.LongestName { // the later calls of the frame would miss it
		return c.errorf(diag.LongName, argumentOfNew, "with its prefix, this name has %d bytes, and Blender keeps %d", len(c.created), blender.LongestName).
			Notef("shorten %q", c.created)
	}
	if c.created == "" || c.frame == nil && !c.call.Step.At.IsBuiltIn() || !c.exists(c.created) || c.keepsName() {
		return nil
	}
	return c.nameIsTaken(c.created, argumentOfNew)
}

func (c *placing) isEditing() bool {
	if c.model == nil {
		return false
	}
	isEditing, _ := c.model.IsEditing()
	return isEditing
}

// keepsName reports whether the object that the call names is the one that has the name already.
// A primitive that is made in edit mode gives its name to the edited object.
func (c *placing) keepsName() bool {
	return c.argument("old_name").AsString() == c.created || c.isEditing() && c.space.Creates && c.model.Active() == c.created
}

func (c *placing) nameIsTaken(world, argument string) *diag.Diagnostic {
	diagnostic := c.errorf(diag.DuplicateObject, argument, "there is already an object named %q", world)
	if c.call.Stack.OutsideShape().IsLooped() {
		return diagnostic.Notef(`give each iteration its own names, as with prefix: "Part{i}_" on the step that is repeated`)
	}
	return diagnostic.Notef("choose another name, or give one of the two steps a prefix, as in prefix: Left_")
}

// noteNames follows what a call that has been sent does to the names of objects.
func (c *placing) noteNames() *diag.Diagnostic {
	original := ""
	for _, argument := range c.plan.objects {
		switch given := c.arguments[argument.position]; argument.Action {
		case blender.Delete, blender.Rename:
			c.remove(given.AsString())
		case blender.Join:
			for _, part := range given.Items()[:max(given.Len()-1, 0)] {
				if !c.exists(part.AsString()) { // Blender leaves out some, such as hidden ones
					c.remove(part.AsString())
				}
			}
		case blender.Copy:
			original = c.call.Step.Params.Items[argument.position].Fill(c.call.Values).AsString()
		}
	}
	if c.created != "" {
		c.add(c.created)
	} else if c.model != nil && c.frame != nil && c.model.LastUnnamed() != nil {
		return c.noteUnnamed(c.model.LastUnnamed().Name, original)
	}
	return nil
}

// noteUnnamed follows an object that Blender has named, such as a copy. If its name lacks the frame's prefix, it is renamed.
func (c *placing) noteUnnamed(world, original string) *diag.Diagnostic {
	prefix := c.frame.Prefix
	hasPrefix := strings.HasPrefix(world, prefix) && (original == "" || prefix == "" || c.resolve(original) != original)
	stem, _ := blender.SplitNumber(cmp.Or(original, strings.TrimPrefix(world, prefix)))
	if c.created = world; !hasPrefix {
		c.created = prefix + c.free(&c.levels[len(c.levels)-1], stem, original)
		if c.exists(c.created) {
			return c.nameIsTaken(c.created, "")
		}
		c.follow(blender.RenameTool, new(value.MapBuilder).Add("old_name", value.String(world)).Add("new_name", value.String(c.created)))
	}
	c.addUnnamed(c.created, stem, original)
	return nil
}
