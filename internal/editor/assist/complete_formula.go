package assist

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"

	"wfc/internal/blender"
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/edit"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/flow"
	"wfc/internal/lang/syntax"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// role returns how the scalar at the cursor is read. isRead is false for data, which is never evaluated.
func (c *completion) role() (role expr.Role, isRead bool) {
	switch {
	case c.step == nil && c.IsEdition2 && (c.is("parameters", "*") || c.is("parameters", "*", "computed") && c.parent.Kind == syntax.Sequence):
		return expr.RoleArgument, expr.IsEquals(c.typed)
	case c.step == nil:
		return expr.RoleExpression, c.is("parameters", "*", "computed")
	case c.is("condition") || c.is("require") || c.is("assert"):
		return expr.RoleExpression, true
	case c.IsEdition2 && c.is("for", "*") && strings.Contains(c.typed, ".."):
		return expr.RoleExpression, true
	case c.IsEdition2 && c.isUnder("for", "at", "rotate", "prefix"), c.is("params") && !c.isKey:
		return expr.RoleArgument, true
	case c.is("loop", "values"), c.isUnder("params", "let", "set") && len(c.cursor.path) > 1:
		return expr.RoleArgument, true
	case c.is("loop", "*"):
		return expr.RoleExpression, slices.Contains([]string{"range", "ranges", "while", "step", "max_iterations"}, c.cursor.path[1])
	case c.isUnder("loop"):
		return expr.RoleArgument, len(c.cursor.path) > 1 && c.cursor.path[1] == "values"
	}
	return expr.RoleText, len(c.cursor.path) > 0 && !c.isUnder("workflow", "outputs", "params", "let", "set")
}

// completeFormula reports whether the cursor is in an expression, a placeholder or a $ form.
func (c *completion) completeFormula() bool {
	role, isRead := c.role()
	typed := strings.TrimSpace(c.typed)
	braces, isInBraces := openBraces(c.typed, c.Scripted)
	switch isDollar := role != expr.RoleText && !c.Scripted && strings.HasPrefix(typed, "$"); {
	case !isRead:
		return false
	case isInBraces:
		c.completeExpression(braces)
	case isDollar && typed == "$"+trailingWord(typed):
		c.proposeNames()
		c.proposeWord(FunctionProposal, "CALCULATE(", "", "the result of an expression")
		for _, name := range blender.AutoNames() {
			c.proposeWord(NameProposal, name, "from the scene's dimensions", "")
		}
	case isDollar || role == expr.RoleExpression || role == expr.RoleArgument && c.IsEdition2 && expr.IsEquals(typed):
		c.completeExpression(c.typed)
	default:
		return false
	}
	return true
}

// openBraces returns what follows the braces that a text leaves open.
func openBraces(text string, isScripted bool) (inside string, isOpen bool) {
	opening, closing := "{", "}"
	if isScripted {
		opening, closing = "{{", "}}"
	} else {
		text = strings.ReplaceAll(text, "{{", "")
	}
	start := strings.LastIndex(text, opening)
	if start < 0 || strings.Contains(text[start:], closing) {
		return "", false
	}
	return text[start+len(opening):], true
}

func (c *completion) proposeWord(kind ProposalKind, word, detail, doc string) {
	c.propose(Proposal{
		Label: word, Detail: detail, Doc: doc, Kind: kind, Text: edit.Escape(word, c.scalar.Style), Typed: len(trailingWord(c.before)),
	})
}

func (c *completion) completeExpression(source string) {
	if strings.Count(source, "'")%2 == 1 || strings.Count(source, `"`)%2 == 1 {
		c.completeQuoted(source[:strings.LastIndexAny(source, `'"`)+1])
		for i := range c.proposals { // such a text can have more than one word
			c.proposals[i].Typed = len(c.before) - 1 - strings.LastIndexAny(c.before, "'\"\n")
		}
		return
	}
	switch owner, isMember := strings.CutSuffix(strings.TrimSuffix(source, trailingWord(source)), "."); {
	case isMember && owner == "$": // a JSONPath
		c.proposeNames()
	case isMember && regexp.MustCompile(`\bbounds\((?:[^()]|\([^()]*\))*\)$`).MatchString(owner):
		for _, key := range blender.BoundsKeys() {
			c.proposeWord(KeyProposal, key, "[x, y, z]", "")
		}
	case isMember && !strings.HasSuffix(owner, "."):
		c.proposeMembers(regexp.MustCompile(`[\pL\pN_]+(\.[\pL\pN_]+|\[[^\[\]]*\])*$`).FindString(owner))
	default:
		for _, clause := range regexp.MustCompile(`\bfor (\S+) in\b`).FindAllStringSubmatch(c.scalar.Text, -1) {
			c.proposeWord(NameProposal, clause[1], "of the comprehension", "")
		}
		c.proposeNames()
		for _, f := range expr.Functions {
			if !c.Scripted || f.Measures() {
				c.proposeWord(FunctionProposal, f.Name, f.Usage, f.Doc)
			}
		}
	}
}

// completeQuoted offers the values of a parameter that the text is compared with, and objects to a function that measures them.
func (c *completion) completeQuoted(source string) {
	if compared := regexp.MustCompile(`([\pL\pN_]+)\}?['"]? *(?:[!=]==? *|(?:not )?in +\[[^\]]*)['"]$`).FindStringSubmatch(source); compared != nil {
		if p := c.Parameter(compared[1]); p != nil {
			for _, text := range p.EnumTexts() {
				c.proposeWord(ValueProposal, text, "", "")
			}
		}
	} else if called := regexp.MustCompile(`(\w+)\([^()]*['"]$`).FindStringSubmatch(source); called != nil &&
		expr.FindFunction(called[1]).Measures() {
		for _, name := range c.expandToCursor().objects {
			c.proposeWord(ValueProposal, name, "object", "")
		}
	}
}

// proposeNames lists the bare names in the order in which they are looked up.
func (c *completion) proposeNames() {
	for _, step := range slices.Backward(c.steps) {
		isOwnLoop := step == c.step && c.isUnder("loop", "for")
		for _, let := range slices.Backward(step.Let) {
			if step != c.step || !isOwnLoop && (!c.isUnder("let") || let.Value.At.End < c.offset) {
				c.proposeWord(NameProposal, let.Name, "let", "")
			}
		}
		if step.Loop != nil && (!isOwnLoop || c.is("loop", "while") || c.is("loop", "ranges") || c.isUnder("for")) {
			for _, variable := range append(slices.Clip(step.Loop.Variables), step.Loop.Index) {
				c.proposeWord(NameProposal, variable.Name, "loop variable", "")
			}
		}
	}
	c.proposeOwn(c.Workflow, c.step != nil)
	for _, name := range blender.StandardNames() {
		c.proposeWord(NameProposal, name, "scene", "")
	}
	for _, name := range expr.Prefixes {
		if name != expr.OldState && name != expr.OldComputed {
			c.proposeWord(NameProposal, name, "prefix", "")
		}
	}
	for _, name := range expr.ConstantNames() {
		c.proposeWord(NameProposal, name, "constant", "")
	}
}

func (c *completion) proposeOwn(w *workflow.Workflow, withState bool) {
	for _, p := range w.Parameters {
		if isItself := c.step == nil && (c.is("parameters", p.Name, "computed") || c.is("parameters", p.Name)); !isItself {
			c.proposeWord(NameProposal, p.Name, summary(p), p.Description)
		}
	}
	for _, name := range w.StateNames() {
		if withState {
			c.proposeWord(NameProposal, name, "state", "")
		}
	}
}

// proposeMembers takes the path before a dot, such as drawers[0].
func (c *completion) proposeMembers(owner string) {
	var names []string
	switch {
	case c.Declares(owner) || !expr.IsPrefix(owner):
		names = c.keysOf(owner)
	case owner == expr.Global:
		c.proposeOwn(c.top, true)
	case owner == expr.Loop:
		names = expr.LoopMembers
	case owner == expr.Scene:
		names = blender.StandardNames()
	case owner == expr.Results:
		names = slices.DeleteFunc(c.earlierIDs(), func(id string) bool { return !expr.IsName(id) })
	default:
		c.proposeOwn(c.Workflow, owner == expr.This || owner == expr.OldState)
	}
	for _, name := range names {
		c.proposeWord(KeyProposal, name, "", "")
	}
}

// keysOf lists the keys that the value at a path has with the defaults. Any index stands for the first item.
func (c *completion) keysOf(path string) []string {
	keys := strings.Split(regexp.MustCompile(`\[[^\]]*\]`).ReplaceAllString(path, ".[]"), ".")
	v, isBound := c.expandToCursor().variables[keys[0]]
	if p := c.Parameter(keys[0]); !isBound && p != nil && p.Initial() != nil {
		v, _ = p.Fit(p.Initial().Value, p.At, nil) // which fills in its fields
	}
	for _, key := range keys[1:] {
		if key == "[]" && v.Len() > 0 {
			v = v.Items()[0]
		} else {
			v = v.Field(key)
		}
	}
	if v.Kind() == value.KindList && v.Len() <= 3 {
		return []string{"x", "y", "z"}[:v.Len()]
	}
	return v.Keys()
}

// stateAtCursor is what an expansion with the defaults has when it comes to the cursor's step.
type stateAtCursor struct {
	objects, materials []string
	variables          map[string]value.Value // of the loops
}

// expandToCursor expands the workflow with its defaults, and returns the objects, materials and loop variables that exist at the step
// under the cursor. It also includes the names that earlier steps create with their placeholders left in, such as Plank_{i}.
func (c *completion) expandToCursor() stateAtCursor {
	s := stateAtCursor{variables: map[string]value.Value{}}
	var objects, materials []string
	var model *blender.Model
	visits := map[*workflow.Step]int{}
	watch := func(e flow.Event) {
		if !slices.Contains(c.steps, e.Step) || visits[e.Step] == keptSamples {
			return
		}
		visits[e.Step]++
		objects, materials = nil, slices.Sorted(maps.Keys(model.CreatedMaterials))
		for _, object := range model.Objects() {
			name := object.Name
			if e.Frame != nil { // its own go without the prefix there
				name = strings.TrimPrefix(name, e.Frame.Prefix)
			}
			objects = append(objects, name)
		}
		for frame := e.Stack; frame != nil; frame = frame.Outer {
			if _, isHidden := s.variables[frame.Name]; !isHidden {
				s.variables[frame.Name] = frame.Value
			}
		}
	}
	ctx, cancel := context.WithTimeout(c.context, expansionTimeout)
	defer cancel()
	expansion, _ := c.expand(ctx, compile.Taps{Watch: watch}, new(diag.List))
	model = expansion.Model(blender.Names)
	_ = expansion.Finish() // what it has seen by then is worth offering
	s.addWritten(c.Steps, c.step)
	s.objects, s.materials = append(objects, s.objects...), append(materials, s.materials...)
	return s
}

// addWritten adds the names with placeholders that the calls before a step create.
func (s *stateAtCursor) addWritten(steps []*workflow.Step, until *workflow.Step) {
	for step := range workflow.All(steps) {
		if step == until {
			return
		}
		if step.Kind != workflow.KindCall || step.Broken {
			continue
		}
		for _, mention := range blender.Mentions(step.Tool.Source(), step.Params.Written()) {
			if mention.Action == blender.Create && strings.Contains(mention.Object, "{") {
				s.objects = append(s.objects, mention.Object)
			}
		}
		if name := blender.CreatedMaterial(step.Tool.Source(), step.Params.Written()); strings.Contains(name, "{") {
			s.materials = append(s.materials, name)
		}
	}
}
