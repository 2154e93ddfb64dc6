package wiki

import (
	"unicode/utf8"
)

// Chat hosts cut a result at about 150,000 characters.
const resultBytes = 120_000

// A budget is the room left in a page, in bytes of JSON. Unlike the sizes given to
// [pageBySize], it is shared by several lists and is a hard limit.
type budget struct {
	room int
	used bool
}

// spend lets an item that is larger than any page have one to itself.
func (b *budget) spend(size int) bool {
	if b.used && size > b.room {
		return false
	}
	b.room, b.used = b.room-size, true
	return true
}

func takeItems[T any](p *pager, items []T, b *budget) []T {
	return append([]T{}, pageWhile(p, items, func(item T) bool { return b.spend(encodedSize(item) + len(",")) })...)
}

// fitting returns the first items of a list, up to a size.
func fitting[T any](items []T, maxBytes int) []T {
	return takeItems(new(pager), items, &budget{room: maxBytes, used: true})
}

func takeText(p *pager, text string, b *budget) string {
	start, stop := p.advance(len(text), func(end int) int {
		for end < len(text) {
			r, size := utf8.DecodeRuneInString(text[end:])
			if !b.spend(encodedRuneSize(r)) {
				break
			}
			end += size
		}
		return end
	})
	return text[start:stop]
}

// encodedRuneSize is the most that encoding/json writes for a character.
func encodedRuneSize(r rune) int {
	switch {
	case r == '"' || r == '\\' || r == '\n':
		return len(`\n`)
	case r < ' ' || r == '<' || r == '>' || r == '&' || r == '\u2028' || r == '\u2029' || r == utf8.RuneError:
		return len(`\u003c`)
	}
	return utf8.RuneLen(r)
}
