package assist

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"wfc/internal/blender"
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/edit"
	"wfc/internal/files"
	"wfc/internal/lang/syntax"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// Proposal is one thing that can be written at the cursor.
type Proposal struct {
	Label, Detail, Doc string
	Kind               ProposalKind
	// Text takes the place of the word around the cursor, which has Typed bytes before that and Rest after it.
	Text        string
	Typed, Rest int
}

// ProposalKind tells an editor which icon to show.
type ProposalKind uint8

// The kinds of proposal.
const (
	KeyProposal ProposalKind = iota
	NameProposal
	FunctionProposal
	ValueProposal
	FileProposal
)

// Complete lists what can be written at an offset, the likeliest first. The line need not parse yet.
func (w Workspace) Complete(ctx context.Context, path string, source *diag.Source, offset int) []Proposal {
	f := w.openAtCursor(ctx, path, source, offset)
	if f == nil || !f.isWorkflow() && !mayBecomeWorkflow(f.Syntax.Root) {
		return nil
	}
	f.narrowTo(offset + 1)
	c := &completion{file: f, cursor: f.cursorAt(offset + 1), context: ctx, before: source.Text[:offset], after: source.Text[offset:]}
	if c.scalar == nil || !strings.Contains(c.scalar.Text, cursorMark) {
		return nil
	}
	c.typed, _, _ = strings.Cut(c.scalar.Text, cursorMark)
	if c.isKey {
		c.completeKey()
	}
	// While repairing the line, openAtCursor turns a list item such as "- leg" into a mapping key. If that is the only key and there are
	// no key completions for it, complete it as a value instead, as for an item of depends_on.
	if isItem := c.isKey && c.proposals == nil && len(c.parent.Keys) == 1 && len(c.cursor.path) > 0; (!c.isKey || isItem) &&
		!c.completeFormula() {
		c.completeValue()
	}
	return c.proposals
}

// mayBecomeWorkflow reports whether the start of a file has only a workflow's keys so far.
func mayBecomeWorkflow(root *syntax.Node) bool {
	hasOthers := func(n *syntax.Node, known workflow.Keys) bool {
		return slices.ContainsFunc(n.Keys, func(key *syntax.Node) bool {
			return known.Find(key.Text) == nil && !strings.Contains(key.Text, cursorMark)
		})
	}
	return root != nil && root.Get("wfc") != nil || root != nil && root.Kind == syntax.Mapping && !hasOthers(root, workflow.TopKeys) &&
		!slices.ContainsFunc(itemsOf(root.Get("steps")), func(step *syntax.Node) bool {
			return hasOthers(step, slices.Concat(workflow.StepKeys, workflow.CheckKeys))
		})
}

type completion struct {
	*file
	cursor
	context context.Context
	// before and after are the source on each side of the cursor. typed is what the scalar says up to there.
	before, after, typed string
	proposals            []Proposal
	isProposed           map[string]bool
}

func (c *completion) propose(p Proposal) {
	if c.isProposed == nil {
		c.isProposed = map[string]bool{}
	}
	p.Rest = len(c.after) - len(strings.TrimLeftFunc(c.after, isWordCharacter))
	if p.Label != "" && !c.isProposed[p.Label] && !strings.Contains(p.Label, cursorMark) {
		c.isProposed[p.Label], c.proposals = true, append(c.proposals, p)
	}
}

// proposeScalar adds a completion that replaces the YAML key or value from its start, and not only the word at the cursor. It quotes or
// escapes v as needed, and adds ": " after an unquoted key that has no colon yet. It adds nothing in a block scalar, or if the scalar
// starts on an earlier line.
func (c *completion) proposeScalar(kind ProposalKind, v value.Value, detail, doc string) {
	p := Proposal{Label: workflow.AsText(v), Detail: detail, Doc: doc, Kind: kind, Typed: len(c.before) - c.scalar.At.Start}
	switch style := c.scalar.Style; {
	case style == syntax.Block || strings.ContainsAny(c.before[c.scalar.At.Start:], "\r\n"):
		return
	case style != syntax.Plain:
		p.Text, p.Typed = edit.Escape(p.Label, style), p.Typed-1
	case v.Kind() == value.KindString:
		p.Text = edit.Scalar(p.Label, c.scalar.InFlow)
	default:
		p.Text = p.Label
	}
	hasColon := strings.HasPrefix(strings.TrimLeft(strings.TrimPrefix(c.after, strings.SplitN(c.scalar.Text, cursorMark, 2)[1]), ` "'`), ":")
	if kind == KeyProposal && !hasColon && c.scalar.Style == syntax.Plain {
		p.Text += ": "
	}
	c.propose(p)
}

func (c *completion) proposeKey(name, detail, doc string) {
	if key, _ := c.parent.Entry(name); key == nil {
		c.proposeScalar(KeyProposal, value.String(name), detail, doc)
	}
}

func (c *completion) proposeValues(detail string, values ...value.Value) {
	for _, v := range values {
		c.proposeScalar(ValueProposal, v, detail, "")
	}
}

func (c *completion) proposeTexts(detail string, texts []string) {
	c.proposeValues(detail, value.Strings(texts).Items()...)
}

func (c *completion) proposeParameters(w *workflow.Workflow) {
	for _, p := range w.Offered() {
		c.proposeKey(p.Name, summary(p), p.Description)
	}
}

// proposeParts lists the parts and shapes that a step can use.
func (c *completion) proposeParts() {
	for owner := c.Workflow; owner != nil; owner = owner.Outer {
		for _, part := range owner.Parts {
			if part.Workflow != c.Workflow {
				c.proposeKey(part.Name, "part", describePart(part.Workflow))
			}
		}
	}
	for _, shape := range compile.Shapes() {
		c.proposeKey(shape.Name, "shape", describePart(shape))
	}
}

// proposeFields lists those of the parameter whose value the cursor is in, by the keys that lead from that parameter to the cursor.
func (c *completion) proposeFields(w *workflow.Workflow, keys []string) {
	p := w.Parameter(keys[0])
	for _, key := range keys[1:] {
		p = p.Field(key)
	}
	for i := 0; p != nil && i < len(p.Fields); i++ {
		c.proposeKey(p.Fields[i].Name, summary(p.Fields[i]), p.Fields[i].Description)
	}
}

func (c *completion) completeKey() {
	if c.step != nil && c.is() && c.step.Kind == "" && c.IsEdition2 {
		c.proposeParts()
	}
	for _, key := range c.allowedKeys(len(c.cursor.path)) {
		if c.step == nil || !c.is() || fits(key, c.step.Kind) && (key.Name != "params" || c.step.Part == "") {
			c.proposeKey(key.Name, "", key.Doc)
		}
	}
	switch step, keys := c.step, c.cursor.path; {
	case step == nil && (c.is("defaults") || c.is("parameters") || c.is("modifiers", "*") || c.is("variants", "*")):
		c.proposeParameters(c.Workflow)
	case step == nil && c.isUnder("modifiers", "variants") && len(keys) > 2:
		c.proposeFields(c.Workflow, keys[2:])
	case step == nil && c.is("parameters", "*", "default"):
		c.proposeFields(c.Workflow, keys[1:2])
	case step == nil:
	case c.is("set") || c.is("outputs"):
		for _, name := range c.StateNames() {
			c.proposeKey(name, "state", "")
		}
	case c.is("params") && step.Child != nil:
		c.proposeParameters(step.Child)
	case c.isUnder("params") && step.Child != nil:
		c.proposeFields(step.Child, keys[1:])
	case c.is("params"):
		for _, argument := range c.arguments(c.tool()) {
			c.proposeKey(argument.Name, describeArgument(argument), argument.Description)
		}
	case c.is("params", "properties") && step.Syntax.Get("params").Get("modifier_type") != nil:
		for _, name := range blender.Properties(step.Syntax.Get("params").Get("modifier_type").Text) {
			c.proposeKey(name, "", "")
		}
	}
}

// fits reports whether a key can stand on a step of some kind, which is empty if the step has none yet.
func fits(key workflow.Key, kind workflow.Kind) bool {
	switch {
	case kind == "":
		return true
	case workflow.IsKind(key.Name) || workflow.Kind(key.Name).IsCheck():
		return false
	case workflow.CheckKeys.Find(key.Name) != nil:
		return kind.IsCheck()
	}
	return key.Kinds == nil || slices.Contains(key.Kinds, kind)
}

func (c *completion) completeValue() {
	keys := c.cursor.path
	if last := len(keys) - 1; last >= 0 && c.allowedKeys(last).Find(keys[last]) != nil {
		c.proposeValues("", c.allowedKeys(last).Find(keys[last]).Choices()...)
	}
	switch step := c.step; {
	case step != nil:
		c.completeInStep(step)
	case c.is("defaults", "*") || c.is("modifiers", "*", "*") || c.is("variants", "*", "*"):
		c.proposeChoices(c.Parameter(keys[len(keys)-1]))
	case c.is("parts", "*"):
		c.proposePaths()
	case c.is("parameters", "*", "default"):
		c.proposeChoices(c.Parameter(keys[1]))
	case c.is("parameters", "*", "depends_on"):
		c.proposeTexts("parameter", c.ParameterNames())
	}
}

func (c *completion) proposeChoices(p *workflow.Parameter) {
	for i := 0; p != nil && i < len(p.Choices()); i++ {
		c.proposeValues("", p.Units.Spell(p.Choices()[i]))
	}
}

func (c *completion) completeInStep(step *workflow.Step) {
	switch keys := c.cursor.path; {
	case c.is("tool") && c.Tools != nil:
		for _, name := range c.Tools.Names() {
			c.proposeScalar(ValueProposal, value.String(name), "", c.Tools.Description(name))
		}
	case c.is("tool"):
		c.proposeTexts("", blender.ToolNames())
	case c.is("workflow"):
		c.proposePaths()
	case c.is("depends_on"):
		c.proposeTexts("id", c.earlierIDs())
	case c.is("outputs", "*") && step.Child != nil:
		c.proposeTexts("", append(step.Child.ParameterNames(), step.Child.StateNames()...))
	case c.is("params", "*") && step.IsShape():
		c.completeForShape(keys[1])
	case c.is("params", "*") && step.Child != nil:
		c.proposeChoices(step.Child.Parameter(keys[1]))
	case c.isUnder("params") && len(keys) > 1:
		c.completeArgument(keys[1:])
	}
}

func (c *completion) completeForShape(parameter string) {
	switch parameter {
	case "material":
		c.proposeTexts("material", c.expandToCursor().materials)
	case "object", "cutter":
		c.proposeTexts("object", c.expandToCursor().objects)
	default:
		c.proposeValues("", workflow.Examples(c.step.Child, parameter)...)
	}
}

func (c *completion) completeArgument(path []string) {
	for _, argument := range c.arguments(c.tool()) {
		if argument.Name == path[0] && len(path) == 1 {
			c.proposeValues("", argument.Choices...)
		}
	}
	switch {
	case blender.UsesMaterial(path[0]):
		c.proposeTexts("material", c.expandToCursor().materials)
	case blender.FindTool(c.tool()).UsesObject(path):
		c.proposeTexts("object", c.expandToCursor().objects)
	}
}

// earlierIDs lists the ids before the cursor's step, with those inside the parts there.
func (c *completion) earlierIDs() (ids []string) {
	var index workflow.IDIndex
	for step := range workflow.All(c.Steps) {
		if step == c.step {
			break
		}
		prefix := ""
		if step.ID != nil && !slices.Contains(c.steps, step) {
			ids, prefix = append(ids, step.ID.Source()), step.ID.Source()+"/"
		}
		if step.Child != nil {
			for _, id := range index.Literals(step.Child)() {
				ids = append(ids, prefix+id)
			}
		}
	}
	return ids
}

// proposePaths lists what is in the folder that has been typed so far.
func (c *completion) proposePaths() {
	typed, _ := path.Split(c.typed)
	folder := filepath.Join(filepath.Dir(c.file.path), filepath.FromSlash(typed))
	entries, _ := os.ReadDir(folder) // one that is not there has nothing to offer
	for _, entry := range entries {
		switch name := entry.Name(); {
		case strings.HasPrefix(name, ".") || strings.Contains(name, ".test.") || filepath.Join(folder, name) == c.file.path:
		case entry.IsDir():
			c.proposeScalar(FileProposal, value.String(typed+name+"/"), "", "")
		case files.MayBeWorkflow(name):
			c.proposeScalar(FileProposal, value.String(typed+name), "", "")
		}
	}
}
