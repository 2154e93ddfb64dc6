// Package layout finds the structure of a document from where its words stand.
// It is pure: it knows nothing of PDF, and equal input gives equal output.
//
// [NewPage] joins words into phrases. [Write] then drops running headers, orders
// each page's columns, cuts them into blocks, and picks out the headings.
// Distances are in points, and thresholds are multiples of the font's size.
package layout

import (
	"cmp"
	"math"
)

// A Box is a rectangle on a page, whose y axis points down.
type Box struct{ Left, Top, Right, Bottom float64 }

// Between returns the box with these opposite corners.
func Between(x0, y0, x1, y1 float64) Box {
	return Box{min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)}
}

// Width returns the box's width.
func (b Box) Width() float64 { return b.Right - b.Left }

// Height returns the box's height.
func (b Box) Height() float64 { return b.Bottom - b.Top }

// Center returns the box's middle.
func (b Box) Center() (x, y float64) { return (b.Left + b.Right) / 2, (b.Top + b.Bottom) / 2 }

// Contains reports whether the point is in the box.
func (b Box) Contains(x, y float64) bool { return b.Overlaps(Box{x, y, x, y}) }

// Overlaps reports whether the boxes have a point in common.
func (b Box) Overlaps(o Box) bool {
	return b.Left <= o.Right && o.Left <= b.Right && b.Top <= o.Bottom && o.Top <= b.Bottom
}

func (b Box) union(o Box) Box {
	return Box{min(b.Left, o.Left), min(b.Top, o.Top), max(b.Right, o.Right), max(b.Bottom, o.Bottom)}
}

// A Turn is the direction of text, in right angles anticlockwise from 0 to 3.
type Turn uint8

// Upright returns where a box is once the page is turned so that such text reads from left to right.
func (t Turn) Upright(b Box) Box {
	for range t {
		b = Box{-b.Bottom, b.Left, -b.Top, b.Right}
	}
	return b
}

func near(a, b, tolerance float64) bool { return math.Abs(a-b) <= tolerance }

// commonest returns the key with the highest count, and the least of those that tie.
func commonest[K cmp.Ordered](counts map[K]int) (best K) {
	most := 0
	for key, count := range counts {
		if count > most || count == most && key < best {
			best, most = key, count
		}
	}
	return best
}

func countFunc[T any](items []T, matches func(T) bool) (count int) {
	for _, item := range items {
		if matches(item) {
			count++
		}
	}
	return count
}
