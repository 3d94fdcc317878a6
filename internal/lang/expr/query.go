package expr

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/theory/jsonpath"
	"github.com/theory/jsonpath/spec"

	"wfc/internal/diag"
	"wfc/internal/limit"
	"wfc/internal/value"
)

// query is a JSONPath over the names in scope.
type query struct {
	text  *diag.Text
	path  *spec.PathQuery
	roots []string // the names that it can reach; nil for all
}

// isQuery looks at what follows a leading $. Prices such as $.50 are text.
func isQuery(rest string) bool {
	after, dotted := strings.CutPrefix(rest, ".")
	return strings.HasPrefix(rest, "[") || dotted && after != "" && (startsName(after) || strings.ContainsAny(after[:1], ".*{"))
}

func (c *calculation) prepareQuery(source *diag.Text) *diag.Diagnostic {
	whole := Span{source, 0, len(source.Value)}
	c.facts.Varies = true
	c.facts.extension(whole, "a JSONPath")
	roots := rootNames(source.Value)
	if roots == nil {
		c.facts.Reads = append(c.facts.Reads, builtRead(whole, placeholderMark))
	}
	for _, root := range roots {
		read := Read{Span: whole, Name: root, Certainty: Possible}
		if IsPrefix(root) {
			_, after, _ := strings.Cut(source.Value, "$."+root+".")
			read.Member = LeadingName(after)
		}
		c.facts.Reads = append(c.facts.Reads, read)
	}
	var quote byte
	for i := 0; i < len(source.Value); i++ {
		switch b := source.Value[i]; {
		case b == placeholderMark[0] && quote != 0:
			c.contexts = append(c.contexts, inQuotes)
		case b == placeholderMark[0]:
			c.contexts = append(c.contexts, joinedToWord)
		case b == '\\' && !strings.HasPrefix(source.Value[i+1:], placeholderMark):
			i++
		case b == quote:
			quote = 0
		case quote == 0 && (b == '\'' || b == '"'):
			quote = b
		}
	}
	if c.placeholders != nil {
		return nil
	}
	var diagnostic *diag.Diagnostic
	c.ready, diagnostic = compileQuery(source)
	return diagnostic
}

// querySource writes a placeholder's value in JSONPath's syntax.
func querySource(v value.Value, at placeholderContext) string {
	if at != inQuotes {
		if v.Kind() == value.KindBool {
			return v.String()
		}
		return v.PythonString()
	}
	var out strings.Builder
	for _, r := range v.PythonString() {
		if r < ' ' || strings.ContainsRune(`\'"`, r) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// rootNames lists the name after each $, or returns nil if one of them has none.
func rootNames(source string) []string {
	var roots []string
	for _, rest := range strings.Split(source, "$")[1:] {
		name := LeadingName(strings.TrimPrefix(rest, "."))
		if name == "" || !strings.HasPrefix(rest, ".") || strings.Contains(name, placeholderMark) {
			return nil
		}
		if !slices.Contains(roots, name) {
			roots = append(roots, name)
		}
	}
	return roots
}

func compileQuery(text *diag.Text) (remainder, *diag.Diagnostic) {
	if strings.Count(text.Value, "(")+strings.Count(text.Value, "[") > limit.Nesting.Max() {
		return nil, diag.Errorf(diag.Limit, text.Range(), "this JSONPath has more than %s brackets", limit.Nesting)
	}
	path, err := jsonpath.Parse(text.Value)
	if err != nil {
		at := text.Range()
		reason, position, _ := strings.Cut(strings.TrimPrefix(err.Error(), "jsonpath: "), " at position ")
		if column, err := strconv.Atoi(position); err == nil && column >= 1 && column <= len(text.Value) {
			at = text.Locate(column-1, len(text.Value))
		}
		return nil, diag.Errorf(diag.BadExpression, at, "bad JSONPath: %s", reason)
	}
	return &query{text, path.Query(), rootNames(text.Value)}, nil
}

func (q *query) show([]*Variable) string { return q.text.Value }

func (q *query) evaluate(m *Machine, env Environment, _ []*Variable) (value.Value, *diag.Diagnostic) {
	result, diagnostic := q.run(m, env)
	if diagnostic != nil {
		diagnostic.Place(q.text.Range())
	}
	return result, diagnostic
}

func (q *query) run(m *Machine, env Environment) (value.Value, *diag.Diagnostic) {
	document, diagnostic := q.document(m, env)
	if diagnostic != nil {
		return document, diagnostic
	}
	if q.path.Singular() != nil {
		return q.follow(document, env)
	}
	plain := make(map[string]any, document.Len())
	for name, v := range document.Entries() {
		plain[name] = m.plainOf(v)
	}
	matches := []match{{document, plain}}
	for _, segment := range q.path.Segments() {
		var next []match
		for _, from := range matches {
			if diagnostic := m.checkContext(); diagnostic != nil {
				return document, diagnostic
			}
			next = from.selectBy(segment, plain, next)
			if len(next) > limit.ValueItems.Max() {
				return document, unplaced(diag.Limit, "this JSONPath matches more than %s items", limit.ValueItems)
			}
		}
		matches = next
	}
	items := make([]value.Value, len(matches))
	for i, found := range matches {
		items[i] = found.value
	}
	list := value.List(items...)
	return list, CheckSize(list.Size())
}

// document gathers the names that the query can reach into one map.
func (q *query) document(m *Machine, env Environment) (value.Value, *diag.Diagnostic) {
	var document value.MapBuilder
	roots := q.roots
	if roots == nil {
		roots = env.Visible("")
		for _, prefix := range Prefixes {
			if strings.Contains(q.text.Value, "'"+prefix+"'") && !slices.Contains(roots, prefix) {
				roots = append(roots, prefix)
			}
		}
	}
	for i, name := range roots {
		v, diagnostic := m.word(env, name, Binding{}, AsGiven)
		switch {
		case diagnostic == nil:
			document.Add(name, v)
		case diagnostic.IsAlreadyReported() || q.roots != nil && diagnostic.Rule != diag.UnknownName:
			return v, diagnostic
		case q.roots != nil && i == 0 && q.path.Singular() == nil:
			diagnostic.Severity, diagnostic.LacksInput = diag.Warning, true
			m.Warn(diagnostic.Place(q.text.Range()).Notef("so this JSONPath gives an empty list"))
		}
	}
	return document.Map(), nil
}

// follow walks a singular query, so that a miss can say what is there.
func (q *query) follow(at value.Value, env Environment) (value.Value, *diag.Diagnostic) {
	var first string
	for i, segment := range q.path.Segments() {
		var key value.Value
		switch selector := segment.Selectors()[0].(type) {
		case spec.Name:
			key = value.String(string(selector))
		case spec.Index:
			key = value.Int(int64(selector))
		}
		if at.Kind() == value.KindString {
			return at, wrongType("a list or a map", at)
		}
		var diagnostic *diag.Diagnostic
		at, diagnostic = selectFrom(at, key)
		switch {
		case diagnostic == nil && i == 0:
			first = key.AsString()
		case diagnostic != nil && i == 0:
			diagnostic = env.Unknown("", key.PythonString())
			diagnostic.LacksInput = true // a context file may hold it
			return at, diagnostic
		case diagnostic != nil && i == 1 && IsPrefix(first):
			return at, env.Unknown(first, key.PythonString())
		case diagnostic != nil:
			return at, diagnostic
		}
	}
	return at, nil
}

func (m *Machine) plainOf(v value.Value) any {
	const cached = 64
	if !v.IsCollection() {
		return v.Plain()
	}
	plain, found := m.plain[v.Identity()]
	if !found {
		if m.plain == nil || len(m.plain) >= cached {
			m.plain = map[value.Identity]any{}
		}
		plain = v.Plain()
		m.plain[v.Identity()] = plain
	}
	return plain
}

// match is a node of the document, both as our data and as the library's.
type match struct {
	value value.Value
	plain any
}

// selectBy appends what a segment selects. The library walks Go maps in random
// order, so each selector's matches are put back in the order of the document.
func (from match) selectBy(segment *spec.Segment, root map[string]any, matches []match) []match {
	if segment.IsDescendant() {
		return from.appendLocated(matches, segment.SelectLocated(from.plain, root, nil), true)
	}
	for _, selector := range segment.Selectors() {
		located := selector.SelectLocated(from.plain, root, nil)
		matches = from.appendLocated(matches, located, from.value.Kind() == value.KindMap)
	}
	return matches
}

func (from match) appendLocated(matches []match, located []*spec.LocatedNode, sorted bool) []match {
	type placed struct {
		match
		position []int
	}
	found := make([]placed, len(located))
	for i, node := range located {
		at, position := from.value, make([]int, len(node.Path))
		for depth, step := range node.Path {
			switch step := step.(type) {
			case spec.Name:
				position[depth] = at.KeyIndex(string(step))
			case spec.Index:
				position[depth] = (int(step) + at.Len()) % at.Len()
			}
			at = at.Items()[position[depth]]
		}
		found[i] = placed{match{at, node.Node}, position}
	}
	if sorted {
		slices.SortStableFunc(found, func(a, b placed) int { return slices.Compare(a.position, b.position) })
	}
	for _, f := range found {
		matches = append(matches, f.match)
	}
	return matches
}
