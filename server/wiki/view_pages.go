package wiki

import (
	"encoding/json"
	"strings"
	"sync"
	"unicode/utf8"
)

const (
	// Chat hosts cut a result at about 150,000 characters.
	resultBytes = 120_000
	// viewListBytes bounds each list that is cut short instead of paged.
	viewListBytes = 8000
)

// A pageable is a result that may be too large for one call.
type pageable[T any] interface {
	// page cuts out the next page. Cursor is for calling once that is done.
	page(p *pager, cursor func() string) T
	version() string
}

// A heldResult is the last one that had further pages, so that it is made once
// and not for each of them.
type heldResult[T any] struct {
	mu            sync.Mutex
	name, version string
	whole         T
}

// pageOfResult returns a page of what build makes. A cursor names the version that
// it is for, so that pages of two versions are never joined.
func pageOfResult[T pageable[T]](held *heldResult[T], name, cursor string, build func() (T, error)) (none T, _ error) {
	wanted, places, _ := strings.Cut(cursor, ":")
	p, err := newPager(places)
	if err != nil {
		return none, err
	}
	held.mu.Lock()
	whole, version, isHeld := held.whole, held.version, cursor != "" && held.name == name && held.version == wanted
	held.mu.Unlock()
	if !isHeld {
		if whole, err = build(); err != nil {
			return none, err
		}
		if version = whole.version(); cursor != "" && version != wanted {
			return none, refuse("cursor", "%.100q is not for %.300q as it is now; start again without one", cursor, name)
		}
	}
	return whole.page(p, func() string {
		if !p.more {
			return ""
		}
		held.mu.Lock()
		defer held.mu.Unlock()
		held.name, held.version, held.whole = name, version, whole
		return version + ":" + p.cursor()
	}), nil
}

func encodedSize(value any) int {
	encoded, _ := json.Marshal(value) // results always encode
	return len(encoded)
}

// A budget is the room left in a page, in bytes of JSON.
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
	start, stop := p.advance(len(items), func(end int) int {
		for end < len(items) && b.spend(encodedSize(items[end])+len(",")) {
			end++
		}
		return end
	})
	return append([]T{}, items[start:stop]...)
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
