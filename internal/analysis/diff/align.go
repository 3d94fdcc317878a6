package diff

// commonSubsequence links a longest common subsequence of a and b, by Myers's
// algorithm. If they are too far apart for its budget, it links only their common ends.
func commonSubsequence(a, b []token, link func(i, j int)) {
	start := 0
	for ; start < min(len(a), len(b)) && a[start] == b[start]; start++ {
		link(start, start)
	}
	for min(len(a), len(b)) > start && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
		link(len(a), len(b))
	}
	a, b = a[start:], b[start:]
	if len(a) == 0 || len(b) == 0 {
		return
	}
	if len(a) <= len(b) && embed(a, b, func(i, j int) { link(start+i, start+j) }) ||
		len(b) < len(a) && embed(b, a, func(j, i int) { link(start+i, start+j) }) {
		return
	}
	rounds := furthestReaches(a, b)
	for d, x, y := len(rounds)-1, len(a), len(b); d >= 0; d-- {
		k := x - y
		from, previous := enter(rounds, d, k)
		for ; x > from; x-- {
			link(start+x-1, start+x-1-k)
		}
		if d > 0 {
			x = rounds[d-1][(previous+d-1)/2]
			y = x - previous
		}
	}
}

// embed links all of short if it is a subsequence of long, however much longer that is.
func embed(short, long []token, link func(i, j int)) bool {
	var places []int
	for j, t := range long {
		if len(places) < len(short) && t == short[len(places)] {
			places = append(places, j)
		}
	}
	if len(places) < len(short) {
		return false
	}
	for i, j := range places {
		link(i, j)
	}
	return true
}

// furthestReaches returns, for each number of edits d and each diagonal k = x - y,
// how far into a that gets, at [d][(k+d)/2]. It returns nil past its budget.
func furthestReaches(a, b []token) [][]int {
	const mostEdits = 2048
	budget := mostEdits*mostEdits + 50*(len(a)+len(b))
	var rounds [][]int
	for d := 0; d <= mostEdits && budget > 0; d++ {
		rounds = append(rounds, make([]int, d+1))
		for k := -d; k <= d; k += 2 {
			from, _ := enter(rounds, d, k)
			x := from
			for x < len(a) && x-k < len(b) && a[x] == b[x-k] {
				x++
			}
			rounds[d][(k+d)/2] = x
			budget -= 1 + x - from
			if x == len(a) && x-k == len(b) {
				return rounds
			}
		}
	}
	return nil
}

// enter returns where diagonal k is reached after d edits, and from which diagonal.
func enter(rounds [][]int, d, k int) (x, previous int) {
	if d == 0 {
		return 0, 0
	}
	last, above := rounds[d-1], (k+d)/2
	if k == -d || k != d && last[above-1] < last[above] {
		return last[above], k + 1
	}
	return last[above-1] + 1, k - 1
}

// bestAlignment links the most pairs that score allows, in order, and of those the
// best scoring. It keeps to a band around the diagonal, and does nothing if even
// the narrowest band is past its budget. It may draw on spare cells for that one.
func bestAlignment(n, m int, spare *int, score func(i, j int) (float32, bool), link func(i, j int)) {
	const smallGap, cellsPerCall = 1 << 14, 4
	narrowest := max(n-m, m-n) + 1
	width := (smallGap + cellsPerCall*(n+m)) / n
	if width < narrowest {
		width = narrowest
		if n*width > *spare {
			return
		}
		*spare -= n * width
	}
	slack := min((width-narrowest)/2, max(n, m))
	// Row i holds the columns from i+low to i+high.
	low, high := min(m-n, 0)-slack, max(m-n, 0)+slack
	width = high - low + 1
	best := make([]float64, (n+1)*width)
	isPair := make([]bool, len(best))
	at := func(i, j int) float64 {
		if j-i < low || j-i > high {
			return -1
		}
		return best[i*width+j-i-low]
	}
	for i := 1; i <= n; i++ {
		for j := max(1, i+low); j <= min(m, i+high); j++ {
			cell := i*width + j - i - low
			best[cell] = max(at(i-1, j), at(i, j-1))
			if likeness, ok := score(i-1, j-1); ok {
				if total := at(i-1, j-1) + float64(n+1) + float64(likeness); total > best[cell] {
					best[cell], isPair[cell] = total, true
				}
			}
		}
	}
	for i, j := n, m; i > 0 && j > 0; {
		switch {
		case isPair[i*width+j-i-low]:
			i, j = i-1, j-1
			link(i, j)
		case at(i-1, j) >= at(i, j-1):
			i--
		default:
			j--
		}
	}
}

// inOrder marks the most pairs that keep their order; the others have moved.
// Among equally many, it keeps the most that are preferred.
func inOrder(partner []int, partners int, preferred func(i int) bool) []bool {
	stays := make([]bool, len(partner))
	type chain struct {
		weight int64
		last   int // the position of its last pair, plus 1
	}
	// A Fenwick tree of the heaviest chain that ends at or before each partner.
	tree, before := make([]chain, partners+1), make([]int, len(partner))
	heaviest := func(end int) (found chain) {
		for ; end > 0; end &= end - 1 {
			if tree[end].weight > found.weight {
				found = tree[end]
			}
		}
		return found
	}
	for i, j := range partner {
		if j < 0 {
			continue
		}
		previous := heaviest(j)
		longer := chain{previous.weight + int64(len(partner)) + 1, i + 1}
		before[i] = previous.last
		if preferred(i) {
			longer.weight++
		}
		for k := j + 1; k <= partners; k += k & -k {
			if longer.weight > tree[k].weight {
				tree[k] = longer
			}
		}
	}
	for last := heaviest(partners).last; last > 0; last = before[last-1] {
		stays[last-1] = true
	}
	return stays
}
