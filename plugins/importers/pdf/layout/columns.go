package layout

import (
	"cmp"
	"math"
	"slices"
)

// These bound the work on a page that is all scattered labels.
const (
	maxCuts    = 12 // in depth
	maxGutters = 12 // tried for each cut
)

// A band is phrases that no level line can part.
type band []*phrase

// A cut parts a region into what is above two columns, those columns, and what is below.
type cut struct{ above, left, right, below []*phrase }

// regionsOf returns the parts of a page in reading order. Each is read from the top, across its whole width.
func regionsOf(phrases []*phrase, rules []Box, depth int) (regions [][]*phrase) {
	if len(phrases) == 0 {
		return nil
	}
	c, found := bestCut(phrases, rules)
	if !found || depth == maxCuts {
		return [][]*phrase{phrases}
	}
	if areRightToLeft(c.right) {
		c.left, c.right = c.right, c.left
	}
	for _, part := range [][]*phrase{c.above, c.left, c.right, c.below} {
		regions = append(regions, regionsOf(part, rules, depth+1)...)
	}
	return regions
}

// bestCut finds the gutter that has the most text beside it.
func bestCut(phrases []*phrase, rules []Box) (best cut, found bool) {
	bands, most := bandsOf(phrases), 0
	for _, x := range guttersOf(phrases) {
		crosses := func(f *phrase) bool { return f.Left < x && f.Right > x-f.size/2 }
		for start, end := 0, 0; end <= len(bands); end++ {
			if end < len(bands) && !slices.ContainsFunc(bands[end], crosses) {
				continue
			}
			from, to := trimBands(bands, start, end, x)
			left, right := sides(bands[from:to], x)
			if count := len(left) + len(right); count > most && areColumns(left, right) && !isInGrid(boundsOf(left), boundsOf(right), rules) {
				best, most = cut{slices.Concat(bands[:from]...), left, right, slices.Concat(bands[to:]...)}, count
			}
			start = end + 1
		}
	}
	return best, most > 0
}

func bandsOf(phrases []*phrase) (bands []band) {
	sorted := slices.Clone(phrases)
	slices.SortStableFunc(sorted, func(a, b *phrase) int { return cmp.Compare(a.Top, b.Top) })
	for len(sorted) > 0 {
		bottom, n := sorted[0].Bottom, 1
		for ; n < len(sorted) && sorted[n].Top < bottom-sorted[n].size/10; n++ {
			bottom = max(bottom, sorted[n].Bottom)
		}
		bands, sorted = append(bands, sorted[:n]), sorted[n:]
	}
	return bands
}

// guttersOf returns where a right-hand column may start: just before the commonest left edges.
func guttersOf(phrases []*phrase) (gutters []float64) {
	edges, margin := map[float64]int{}, boundsOf(phrases).Left
	for _, f := range phrases {
		if f.Left > margin+4*f.size {
			edges[math.Floor(f.Left)-1] += f.words
		}
	}
	for len(edges) > 0 && len(gutters) < maxGutters {
		x := commonest(edges)
		gutters = append(gutters, x)
		delete(edges, x)
	}
	return gutters
}

// trimBands leaves out the bands at each end that clear the gutter only by chance.
// They show by being drawn out of turn, as a short heading below the columns is.
func trimBands(bands []band, from, to int, x float64) (int, int) {
	isLeft := func(f *phrase) bool { return f.Left < x }
	isRight := func(f *phrase) bool { return f.Left >= x }
	for from < to && !slices.ContainsFunc(bands[from], isLeft) && from+1 < to && bands[from][0].order < slices.MinFunc(bands[from+1], byOrder).order && slices.ContainsFunc(bands[from+1], isLeft) {
		from++
	}
	_, right := sides(bands[from:to], x)
	if len(right) == 0 {
		return from, from
	}
	last := slices.MaxFunc(right, byOrder).order
	for !slices.ContainsFunc(bands[to-1], isRight) && bands[to-1][0].order > last && last > bands[from][0].order {
		to--
	}
	return from, to
}

func byOrder(a, b *phrase) int { return cmp.Compare(a.order, b.order) }

func sides(bands []band, x float64) (left, right []*phrase) {
	for _, b := range bands {
		for _, f := range b {
			if f.Left < x {
				left = append(left, f)
			} else {
				right = append(right, f)
			}
		}
	}
	return left, right
}

// areColumns tells columns from the halves of a table. Nearly every program draws
// a table row by row, and a column to its end. Failing that, columns are full of prose.
func areColumns(left, right []*phrase) bool {
	if len(left) < 2 || len(right) == 0 || right[0].Top > left[len(left)-1].Top-left[0].size/2 {
		return false
	}
	if isTerse(right) && right[0].Top > left[0].Bottom+left[0].size/4 && len(right) < 3 {
		return false // a cell beside a taller one
	}
	if isProse(left) && isProse(right) && near(boundsOf(left).Width(), boundsOf(right).Width(), boundsOf(left).Width()/5) {
		return true
	}
	return alternations(left, right) <= 1+2*(min(len(left), len(right))/20) && !areCellsInRows(left, right)
}

// isInGrid reports whether rules cross the gutter, or close in a short stretch of it, as those of a table's rows do.
func isInGrid(left, right Box, rules []Box) bool {
	const padding, maxRowHeight = 12, 150
	both, x := left.union(right), (left.Right+right.Left)/2
	isRuled := func(top, bottom float64) bool {
		return slices.ContainsFunc(rules, func(rule Box) bool { return rule.Overlaps(Box{x, top, x, bottom}) })
	}
	return isRuled(max(left.Top, right.Top), min(left.Bottom, right.Bottom)) ||
		both.Height() < maxRowHeight && isRuled(both.Top-padding, both.Bottom) && isRuled(both.Top, both.Bottom+padding)
}

func alternations(left, right []*phrase) (count int) {
	isLeft := make(map[*phrase]bool, len(left))
	for _, f := range left {
		isLeft[f] = true
	}
	all := slices.Concat(left, right)
	slices.SortFunc(all, byOrder)
	for i, f := range all[1:] {
		if isLeft[f] != isLeft[all[i]] {
			count++
		}
	}
	return count
}

func isProse(phrases []*phrase) bool {
	width := boundsOf(phrases).Width()
	full := countFunc(phrases, func(f *phrase) bool { return f.words >= 4 && f.Width() > 0.8*width })
	runOn := countFunc(phrases, func(f *phrase) bool { return startsLower(f.runs) })
	return full >= 5 && 10*full >= 6*len(phrases) && 2*runOn >= len(phrases)
}

// areCellsInRows reports whether both sides have the same few lines, of a word or two on one side at least.
func areCellsInRows(left, right []*phrase) bool {
	const maxRows = 30 // an index has more
	return (isTerse(left) || isTerse(right)) && len(bandsOf(left)) <= maxRows &&
		slices.EqualFunc(bandsOf(left), bandsOf(right), func(a, b band) bool { return near(a[0].baseline, b[0].baseline, 1) })
}

func isTerse(phrases []*phrase) bool {
	return 5*countFunc(phrases, func(f *phrase) bool { return f.words <= 2 }) >= 4*len(phrases)
}

func boundsOf(phrases []*phrase) Box {
	bounds := phrases[0].Box
	for _, f := range phrases {
		bounds = bounds.union(f.Box)
	}
	return bounds
}
