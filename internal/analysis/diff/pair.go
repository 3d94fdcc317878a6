package diff

import (
	"slices"
)

// Pairing decides which old call each new call is, in passes from the surest
// evidence to the weakest. Each pass gives the calls that are still free a token,
// and pairs equal tokens.
//
//  1. Calls that are unchanged, and changed calls that alone have their identity
//     (their id, or else their tool and the object they name). Both go through one
//     alignment, so that each helps to place the other's repeats.
//  2. Changed calls whose identity repeats, by likeness within their gap, and then anywhere.
//  3. Renamed calls, which are alike but for their object, and then the other
//     calls about an object that was renamed.
//
// A gap is the stretch between two neighbouring pairs that are in order. Every
// search has a budget in proportion to its input, and a plain fallback.

// token stands for what a pass compares. Zero matches nothing.
type token uint64

// side is one of the two lists of calls.
type side struct {
	calls   []Call
	prints  []fingerprint
	partner []int // the position on the other side, or -1
}

type pairing struct {
	Options
	old, new   side
	spareCells int // what all gaps together may add to bestAlignment's budget
}

// tokens is one pass's token for each call of each side.
type tokens struct {
	old, new []token
}

func pair(before, after []Call, options Options) *pairing {
	hasher := newHasher(options)
	p := &pairing{Options: options, old: hasher.side(before), new: hasher.side(after), spareCells: 4_000_000}
	subjects := p.tokensOf(func(f *fingerprint) token { return f.subject })
	identities := p.preferring(p.tokensOf(func(f *fingerprint) token { return f.id }), subjects)
	exact := p.tokensOf(func(f *fingerprint) token { return f.exact })

	sure := p.preferring(exact, identities)
	p.alignGaps(sure)
	p.pairUnique(sure)
	p.alignGaps(sure)
	p.releaseGuesses(sure, exact)
	p.pairAnywhere(exact)

	p.pairAlike(identities)
	p.pairAlike(subjects)

	p.pairRenamed(hasher)
	return p
}

func (p *pairing) tokensOf(pick func(*fingerprint) token) tokens {
	of := func(s *side) []token {
		all := make([]token, len(s.prints))
		for i := range all {
			all[i] = pick(&s.prints[i])
		}
		return all
	}
	return tokens{of(&p.old), of(&p.new)}
}

// tally counts a token on each side, and remembers where it last was on the new one.
type tally struct {
	old, new, at int32
}

func (t tokens) tallies() map[token]tally {
	counts := make(map[token]tally, len(t.old))
	for _, key := range t.old {
		count := counts[key]
		count.old++
		counts[key] = count
	}
	for j, key := range t.new {
		if count, isOld := counts[key]; isOld {
			counts[key] = tally{count.old, count.new + 1, int32(j)}
		}
	}
	delete(counts, 0)
	return counts
}

// preferring gives each call its first token if both sides have that, and else its second.
func (p *pairing) preferring(first, second tokens) tokens {
	counts := first.tallies()
	choose := func(first, second []token) []token {
		chosen := make([]token, len(first))
		for i, key := range first {
			chosen[i] = key
			if counts[key].new == 0 {
				chosen[i] = second[i]
			}
		}
		return chosen
	}
	return tokens{choose(first.old, second.old), choose(first.new, second.new)}
}

func (p *pairing) link(i, j int) { p.old.partner[i], p.new.partner[j] = j, i }

func (s *side) free(from, to int) []int {
	var positions []int
	for i := from; i < to; i++ {
		if s.partner[i] < 0 {
			positions = append(positions, i)
		}
	}
	return positions
}

func (p *pairing) isDone() bool {
	return !slices.Contains(p.old.partner, -1) || !slices.Contains(p.new.partner, -1)
}

// gaps calls visit with the free calls of each gap that has some on both sides.
func (p *pairing) gaps(visit func(old, fresh []int)) {
	if p.isDone() {
		return
	}
	stays := inOrder(p.old.partner, len(p.new.calls), func(int) bool { return false })
	oldStart, newStart := 0, 0
	for i := 0; i <= len(stays); i++ {
		newEnd := len(p.new.calls)
		if i < len(stays) {
			newEnd = p.old.partner[i]
			if !stays[i] {
				continue
			}
		}
		if old, fresh := p.old.free(oldStart, i), p.new.free(newStart, newEnd); old != nil && fresh != nil {
			visit(old, fresh)
		}
		oldStart, newStart = i+1, newEnd+1
	}
}

// alignGaps pairs a longest common subsequence of each gap.
func (p *pairing) alignGaps(t tokens) {
	if p.isDone() {
		return
	}
	counts := t.tallies()
	shared := func(positions []int, keys []token) (kept []int, sequence []token) {
		for _, i := range positions {
			if counts[keys[i]].new > 0 {
				kept, sequence = append(kept, i), append(sequence, keys[i])
			}
		}
		return kept, sequence
	}
	p.gaps(func(old, fresh []int) {
		old, a := shared(old, t.old)
		fresh, b := shared(fresh, t.new)
		commonSubsequence(a, b, func(i, j int) { p.link(old[i], fresh[j]) })
	})
}

// pairUnique pairs the free calls whose token occurs once on each side.
func (p *pairing) pairUnique(t tokens) {
	if p.isDone() {
		return
	}
	counts := t.tallies()
	for i, key := range t.old {
		if count := counts[key]; count.old == 1 && count.new == 1 && p.old.partner[i] < 0 && p.new.partner[count.at] < 0 {
			p.link(i, int(count.at))
		}
	}
}

// releaseGuesses frees the changed calls whose identity repeats. They were paired by order alone.
func (p *pairing) releaseGuesses(sure, exact tokens) {
	counts := sure.tallies()
	for i, j := range p.old.partner {
		if count := counts[sure.old[i]]; j >= 0 && exact.old[i] != exact.new[j] && count.old+count.new > 2 {
			p.old.partner[i], p.new.partner[j] = -1, -1
		}
	}
}

// pairAnywhere pairs the free calls of each token in their order.
func (p *pairing) pairAnywhere(t tokens) {
	if p.isDone() {
		return
	}
	waiting := map[token][]int{}
	for _, j := range p.new.free(0, len(t.new)) {
		waiting[t.new[j]] = append(waiting[t.new[j]], j)
	}
	for i, key := range t.old {
		if queue := waiting[key]; key != 0 && p.old.partner[i] < 0 && len(queue) > 0 {
			p.link(i, queue[0])
			waiting[key] = queue[1:]
		}
	}
}

// pairAlike pairs all calls with equal tokens: the most alike within a gap first.
func (p *pairing) pairAlike(t tokens) {
	p.gaps(func(old, fresh []int) {
		p.pairBest(old, fresh, func(i, j int) (float32, bool) {
			if t.old[i] != t.new[j] {
				return 0, false
			}
			return p.likeness(i, j), true
		})
	})
	p.alignGaps(t)
	p.pairAnywhere(t)
}

func (p *pairing) pairBest(old, fresh []int, score func(i, j int) (float32, bool)) {
	bestAlignment(len(old), len(fresh), &p.spareCells,
		func(i, j int) (float32, bool) { return score(old[i], fresh[j]) },
		func(i, j int) { p.link(old[i], fresh[j]) })
}
