package wiki

import (
	"encoding/json"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/okfwiki/okfwiki/pipeline/okf"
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

// place returns where the next list's page starts, for a list that is made only so far.
func (p *pager) place() int {
	if i := len(p.next); i < len(p.places) {
		return p.places[i]
	}
	return 0
}

// advance takes the next list's place and length, and has end say where its page stops.
func (p *pager) advance(length int, end func(start int) int) (start, stop int) {
	start = min(p.place(), length)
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

// pageWhile ends a page before the first item that take refuses.
func pageWhile[T any](p *pager, items []T, take func(T) bool) []T {
	start, stop := p.advance(len(items), func(end int) int {
		for end < len(items) && take(items[end]) {
			end++
		}
		return end
	})
	return items[start:stop]
}

// pageBySize takes items until their JSON has the given size, which the last may pass.
func pageBySize[T any](p *pager, items []T, maxBytes int) []T {
	size := 0
	return pageWhile(p, items, func(item T) bool {
		if size >= maxBytes {
			return false
		}
		size += encodedSize(item)
		return true
	})
}

func encodedSize(value any) int {
	encoded, _ := json.Marshal(value) // results always encode
	return len(encoded)
}

// pageOfText ends a page at a line's end where it can.
func pageOfText(p *pager, text string) string {
	start, stop := p.advance(len(text), func(start int) int {
		part := okf.Truncate(text[start:], pageBodyBytes)
		if end := strings.LastIndexByte(part, '\n'); start+len(part) < len(text) && end > len(part)/2 {
			return start + end + 1
		}
		return start + len(part)
	})
	for start < stop && !utf8.RuneStart(text[start]) {
		start++
	}
	return text[start:stop]
}
