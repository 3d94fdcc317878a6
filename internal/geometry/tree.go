package geometry

// Tree is a bounding-volume hierarchy. It finds the items near a place without looking at all of them.
// Items are known by their position among the boxes that it was built from.
type Tree struct {
	boxes []Box
	items []int
	nodes []treeNode
}

// treeNode holds items[start:end]. Unless it is a leaf, its children are the next node and the one at second.
type treeNode struct {
	box                Box
	start, end, second int
}

const itemsInLeaf = 6

// NewTree keeps the boxes, which must not change afterwards.
func NewTree(boxes []Box) *Tree {
	t := &Tree{boxes: boxes, items: make([]int, len(boxes)), nodes: make([]treeNode, 0, len(boxes)/2+1)}
	for i := range t.items {
		t.items[i] = i
	}
	t.build(0, len(boxes))
	return t
}

func (t *Tree) build(start, end int) {
	box, centers := BoxOf(), BoxOf()
	for _, item := range t.items[start:end] {
		center := t.boxes[item].Center()
		box.Include(&t.boxes[item])
		centers.Include(&Box{center, center})
	}
	at := len(t.nodes)
	t.nodes = append(t.nodes, treeNode{box: box, start: start, end: end})
	if end-start <= itemsInLeaf {
		return
	}
	axis, middle := LongestAxis(centers.Size()), start
	for i, twiceCenter := start, centers.Min[axis]+centers.Max[axis]; i < end; i++ {
		if b := &t.boxes[t.items[i]]; b.Min[axis]+b.Max[axis] < twiceCenter {
			t.items[i], t.items[middle] = t.items[middle], t.items[i]
			middle++
		}
	}
	if middle == start || middle == end { // all are at one place
		middle = (start + end) / 2
	}
	t.build(start, middle)
	t.nodes[at].second = len(t.nodes)
	t.build(middle, end)
}

// LongestAxis returns the axis along which v reaches farthest.
func LongestAxis(v Vec) (longest int) {
	for axis := range 3 {
		if v[axis]*v[axis] > v[longest]*v[longest] {
			longest = axis
		}
	}
	return longest
}

// Search visits the items whose boxes pass a test. The test must also pass any box that holds such a box.
func (t *Tree) Search(budget *Budget, passes func(*Box) bool, visit func(item int)) {
	t.search(0, budget, passes, visit)
}

func (t *Tree) search(at int, budget *Budget, passes func(*Box) bool, visit func(int)) {
	switch n := &t.nodes[at]; {
	case !budget.Spend(1) || !passes(&n.box):
	case n.second > 0:
		t.search(at+1, budget, passes, visit)
		t.search(n.second, budget, passes, visit)
	default:
		budget.Spend(n.end - n.start)
		for _, item := range t.items[n.start:n.end] {
			if passes(&t.boxes[item]) {
				visit(item)
			}
		}
	}
}

// Nearest visits the items whose boxes are less than *best from a box, the nearer ones first.
// visit lowers *best when it finds something closer, which spares the rest.
func (t *Tree) Nearest(budget *Budget, to *Box, best *float64, visit func(item int)) {
	t.nearest(0, budget, to, best, visit)
}

func (t *Tree) nearest(at int, budget *Budget, to *Box, best *float64, visit func(int)) {
	switch n := &t.nodes[at]; {
	case !budget.Spend(3) || n.box.Distance(to) >= *best:
	case n.second > 0:
		near, far := at+1, n.second
		if t.nodes[far].box.Distance(to) < t.nodes[near].box.Distance(to) {
			near, far = far, near
		}
		t.nearest(near, budget, to, best, visit)
		t.nearest(far, budget, to, best, visit)
	default:
		budget.Spend(n.end - n.start)
		for _, item := range t.items[n.start:n.end] {
			if t.boxes[item].Distance(to) < *best {
				visit(item)
			}
		}
	}
}
