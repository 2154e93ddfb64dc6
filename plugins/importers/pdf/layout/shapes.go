package layout

import (
	"cmp"
	"slices"
	"sort"

	"github.com/okfwiki/okfwiki/plugins/internal/markdown"
)

const (
	maxRuleThickness = 3
	minRuleLength    = 12
	minCellHeight    = 15 // a lower box is the background of a line, or of a word
)

// rulesOf returns the level lines and the level edges of boxes, from the top.
func rulesOf(shapes []Box) (rules []Box) {
	for _, s := range shapes {
		if s.Width() >= minRuleLength && s.Height() <= maxRuleThickness {
			rules = append(rules, s)
		} else if s.Width() >= minRuleLength && s.Height() >= minCellHeight {
			rules = append(rules, Box{s.Left, s.Top, s.Right, s.Top}, Box{s.Left, s.Bottom, s.Right, s.Bottom})
		}
	}
	slices.SortFunc(rules, func(a, b Box) int { return cmp.Compare(a.Top, b.Top) })
	return rules
}

// walls are upright lines and the upright edges of boxes, from the left. They part cells however close.
type walls []Box

func wallsOf(shapes []Box) (w walls) {
	for _, s := range shapes {
		if s.Width() <= maxRuleThickness && s.Height() >= minRuleLength/2 || s.Height() >= minCellHeight {
			w = append(w, Box{s.Left, s.Top, s.Left, s.Bottom}, Box{s.Right, s.Top, s.Right, s.Bottom})
		}
	}
	slices.SortFunc(w, func(a, b Box) int { return cmp.Compare(a.Left, b.Left) })
	return w
}

func (w walls) part(a, b Word) bool {
	if b.Left-a.Right < 0.3*b.Size {
		return false
	}
	first := sort.Search(len(w), func(i int) bool { return w[i].Left > a.Right })
	last := sort.Search(len(w), func(i int) bool { return w[i].Left >= b.Left })
	return first < last && slices.ContainsFunc(w[first:last], func(wall Box) bool { return wall.Top < b.Baseline-b.Size/2 && wall.Bottom > b.Baseline })
}

// addBullets gives one to each phrase that has a dot before it, as browsers draw them.
func addBullets(phrases []*phrase, shapes []Box) {
	sorted := slices.SortedFunc(slices.Values(phrases), byBaseline)
	for _, dot := range shapes {
		side := dot.Width()
		if side < 2 || side > 10 || !near(dot.Height(), side, side/5) {
			continue
		}
		_, y := dot.Center()
		for _, f := range sorted[sort.Search(len(sorted), func(i int) bool { return sorted[i].baseline >= y }):] {
			if f.baseline > y+2*side+2 {
				break
			} else if gap := f.Left - dot.Right; gap > 0 && gap < 1.2*f.size && side < 0.6*f.size && f.baseline-y < 0.6*f.size {
				f.Left, f.runs = dot.Left, slices.Insert(f.runs, 0, markdown.Text("• "))
				break
			}
		}
	}
}
