package wiki

import (
	"strings"
	"sync"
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
