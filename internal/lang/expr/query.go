package expr

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/jsonpath"
	"wfc/internal/value"
)

// query is a JSONPath over the names in scope.
type query struct {
	text       *diag.Text
	path       *jsonpath.Path
	isSingular bool
	keys       []value.Value // of a singular query
	roots      []string      // the names that it can reach; nil for all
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

func compileQuery(text *diag.Text) (deferredExpr, *diag.Diagnostic) {
	path, diagnostic := jsonpath.Parse(*text)
	if diagnostic != nil {
		return nil, diagnostic
	}
	q := &query{text: text, path: path, roots: rootNames(text.Value)}
	q.keys, q.isSingular = path.Keys()
	return q, nil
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
	switch {
	case diagnostic != nil:
		return document, diagnostic
	case q.isSingular:
		return q.lookUpSingular(document, env)
	}
	// As for an invariant, the last result is reused while all that the query can see is the same.
	inputs, last := q.path.Inputs(document), m.queries[q]
	isSame := func(now value.Value, then memoInput) bool { return value.Identical(now, then.value) }
	if last != nil && !m.DisableMemo && slices.EqualFunc(inputs, last.inputs, isSame) {
		return last.result.Value, nil
	}
	list, diagnostic := q.path.Select(m.context(), document, &m.queryWork)
	if diagnostic = cmp.Or(diagnostic, CheckSize(list.Size())); diagnostic != nil {
		return list, diagnostic
	}
	m.rememberQuery(q, inputs, list)
	return list, nil
}

func (m *Machine) rememberQuery(q *query, inputs []value.Value, result value.Value) {
	if m.queries == nil || len(m.queries) >= maxSpliced {
		m.queries = map[*query]*memo{}
	}
	if m.queries[q] == nil {
		m.queries[q] = new(memo)
	}
	last := m.queries[q]
	last.result.Value, last.inputs = result, last.inputs[:0]
	for _, input := range inputs {
		last.inputs = append(last.inputs, memoInput{value: input})
	}
	m.weigh(last)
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
		case q.roots != nil && i == 0 && !q.isSingular:
			diagnostic.Severity, diagnostic.LacksInput = diag.Warning, true
			m.Warn(diagnostic.Place(q.text.Range()).Notef("so this JSONPath gives an empty list"))
		}
	}
	return document.Map(), nil
}

// lookUpSingular evaluates a JSONPath that selects at most one value, such as $.size.w. It looks up one key at a time, so that the error
// for a missing key can list the keys that do exist.
func (q *query) lookUpSingular(at value.Value, env Environment) (value.Value, *diag.Diagnostic) {
	var first string
	for i, key := range q.keys {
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
