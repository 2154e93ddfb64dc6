package wiki

import (
	"strconv"
	"strings"
)

// A pager cuts several lists into pages together. Its cursor holds the place in
// each, in the order in which they are paged.
type pager struct {
	places, next []int
	more         bool
}

func newPager(cursor string) (*pager, error) {
	p := new(pager)
	if cursor == "" {
		return p, nil
	}
	for part := range strings.SplitSeq(cursor, ".") {
		place, err := strconv.Atoi(part)
		if err != nil || place < 0 {
			return nil, refuse("cursor", "%.100q is not a cursor; pass the next_cursor of the last result, or leave it out", cursor)
		}
		p.places = append(p.places, place)
	}
	return p, nil
}

// advance takes the next list's place and length, and has end say where its page stops.
func (p *pager) advance(length int, end func(start int) int) (start, stop int) {
	if i := len(p.next); i < len(p.places) {
		start = min(p.places[i], length)
	}
	stop = min(end(start), length)
	p.next, p.more = append(p.next, stop), p.more || stop < length
	return start, stop
}

// cursor returns "" after the last page.
func (p *pager) cursor() string {
	if !p.more {
		return ""
	}
	parts := make([]string, len(p.next))
	for i, place := range p.next {
		parts[i] = strconv.Itoa(place)
	}
	return strings.Join(parts, ".")
}

func pageByCount[T any](p *pager, items []T, count int) []T {
	start, stop := p.advance(len(items), func(start int) int { return start + count })
	return items[start:stop]
}

// pageBySize takes items until their JSON has the given size, and at least one.
func pageBySize[T any](p *pager, items []T, maxBytes int) []T {
	start, stop := p.advance(len(items), func(end int) int {
		for size := 0; end < len(items) && size < maxBytes; end++ {
			size += encodedSize(items[end])
		}
		return end
	})
	return items[start:stop]
}
