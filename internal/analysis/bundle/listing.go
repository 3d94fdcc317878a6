package bundle

import (
	"slices"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/emit"
	"wfc/internal/lang/syntax"
	"wfc/internal/value"
)

// node is a piece of YAML that is to be written.
type node struct {
	key    string // if it is in a mapping
	scalar string // as it is written; empty for a list or a mapping
	items  []*node
	isMap  bool
	// isFlow asks for one line, if it fits.
	isFlow bool

	// at is where it stood in the top file. The comments there go with it.
	at      diag.Range
	comment string
	origin  *step
}

func text(s string) *node { return data(value.String(s)) }

func data(v value.Value) *node {
	if !v.IsCollection() {
		return &node{scalar: string(emit.AppendYAMLScalar(nil, v))}
	}
	n := &node{isMap: v.Kind() == value.KindMap, isFlow: true}
	for i, item := range v.Items() {
		n.items = append(n.items, data(item))
		if n.isMap {
			n.items[i].key = v.Keys()[i]
		}
	}
	return n
}

func (n *node) get(key string) *node {
	if i := slices.IndexFunc(n.items, func(item *node) bool { return item.key == key }); i >= 0 {
		return n.items[i]
	}
	return nil
}

func (n *node) insert(position int, key string, item *node) *node {
	item.key, n.items = key, slices.Insert(n.items, position, item)
	return n
}

func (n *node) add(key string, item *node) *node { return n.insert(len(n.items), key, item) }

// put gives a key another value in its place, or adds it.
func (n *node) put(key string, item *node) {
	if old := n.get(key); old != nil {
		item.key, item.at = key, old.at
		*old = *item
	} else {
		n.add(key, item)
	}
}

func (n *node) remove(key string) *node {
	n.items = slices.DeleteFunc(n.items, func(item *node) bool { return item.key == key })
	return n
}

// isSection reports whether a node at the top level holds declarations or steps.
func (n *node) isSection() bool { return n.key == "steps" || n.isMap && !n.isFlow }

func (n *node) oneLine() string {
	if n.scalar != "" {
		return n.scalar
	}
	items := make([]string, len(n.items))
	for i, item := range n.items {
		items[i] = item.oneLine()
		if n.isMap {
			items[i] = text(item.key).scalar + ": " + items[i]
		}
	}
	if n.isMap {
		return "{" + strings.Join(items, ", ") + "}"
	}
	return "[" + strings.Join(items, ", ") + "]"
}

// listing is the text of a bundle, in which each line knows where it came from.
type listing struct {
	lines  []line
	source *diag.Source
	// comments holds those of the top file that are not written yet, by line.
	comments map[int]diag.Range
	visited  map[int]bool // the lines of the top file whose comments have been looked for
	current  line
}

type line struct {
	text string
	at   diag.Range
	step *step // nil outside the steps
}

func list(header []string, root *node, source *syntax.Document) *listing {
	l := &listing{source: source.Source, comments: map[int]diag.Range{}, visited: map[int]bool{}}
	l.current.at = source.Source.Range(0, 0)
	for _, comment := range source.Comments() {
		l.comments[comment.From().Line] = comment
	}
	for _, sentence := range header {
		l.write("# " + diag.Printable(sentence))
	}
	l.write("")
	l.block(root, "")
	return l
}

func (l *listing) String() string {
	var out strings.Builder
	for _, line := range l.lines {
		out.WriteString(line.text + "\n")
	}
	return out.String()
}

// write adds a line, but never two empty ones in a row, or an empty one that would open a list or mapping.
func (l *listing) write(text string) {
	if last := len(l.lines) - 1; text != "" || l.lines[last].text != "" && !strings.HasSuffix(l.lines[last].text, ":") {
		l.current.text = text
		l.lines = append(l.lines, l.current)
	}
}

// block writes the items of a list or mapping, each on lines of its own.
func (l *listing) block(n *node, indent string) {
	const width = 120
	for _, item := range n.items {
		beside := l.introduce(item, indent)
		head := indent + "-"
		if n.isMap {
			head = indent + text(item.key).scalar + ":"
		}
		if len(item.items) == 0 || item.isFlow && len(head)+len(item.oneLine()) < width {
			l.write(head + " " + item.oneLine() + beside)
			continue
		}
		l.write(head + beside)
		if n.isMap || beside != "" {
			l.block(item, indent+"  ")
			continue
		}
		dash := len(l.lines) - 1
		l.block(item, indent+"  ")
		if first := l.lines[dash+1].text; first != "" && !strings.HasPrefix(first, indent+"  #") {
			l.lines = slices.Delete(l.lines, dash, dash+1)
			l.lines[dash].text = head + first[len(head):]
		}
	}
}

// introduce writes the comments that go above a node, and returns the one that goes after it on its line.
func (l *listing) introduce(n *node, indent string) (beside string) {
	if n.comment != "" {
		l.write("")
		l.write(indent + "# " + n.comment)
	}
	if n.origin != nil {
		l.introduceStep(n.origin, indent)
	}
	if indent == "" && n.isSection() {
		l.write("")
	}
	if n.at.IsZero() {
		return ""
	}
	number := n.at.From().Line
	l.current = line{at: n.at}
	l.above(number, indent)
	if comment, found := l.comments[number]; found {
		delete(l.comments, number)
		return "  " + strings.TrimSpace(comment.Text())
	}
	return ""
}

// introduceStep copies source comments to the lines above the generated step s. It copies the comments above the source step and above
// each block that encloses it, outermost first, but only from the top-level file. Each comment is written once, above the first step
// generated from that source step or block.
func (l *listing) introduceStep(s *step, indent string) {
	l.current = line{at: s.source.At, step: s}
	sources := []diag.Range{s.source.Syntax.At}
	for block := range s.frame.Blocks() {
		sources = append(sources, block.Step.Syntax.At)
	}
	for _, at := range slices.Backward(sources) {
		if at.Source == l.source {
			l.above(at.From().Line, indent)
		}
	}
}

// above copies the comments and empty lines that stand right above a line of the top file.
func (l *listing) above(number int, indent string) {
	if l.visited[number] {
		return
	}
	l.visited[number] = true
	first := number
	for ; first > 1; first-- {
		written := strings.TrimSpace(l.source.Line(first - 1).Text())
		if comment, found := l.comments[first-1]; written != "" && (!found || strings.TrimSpace(comment.Text()) != written) {
			break
		}
	}
	for ; first < number; first++ {
		if comment, found := l.comments[first]; found {
			l.write(indent + strings.TrimSpace(comment.Text()))
		} else {
			l.write("")
		}
	}
}
