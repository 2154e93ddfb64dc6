package search

import "github.com/zeebo/xxh3"

// A memo maps words to readings. It is consulted for every word of every page,
// and beats a Go map threefold by holding hashes in place of keys, and no
// pointers. With 64 bits a collision is not to be expected.
type memo struct {
	slots []slot // a power of two of them, at most three quarters used
	used  int
}

type slot struct {
	hash uint64 // 0 if free
	reading
}

func hashOf(word string) uint64 { return xxh3.HashString(word) | 1<<63 }

// find returns the slot that has the hash, or else the free one for it.
func (m *memo) find(hash uint64) *slot {
	mask := uint64(len(m.slots) - 1)
	for i := hash; ; i++ {
		if s := &m.slots[i&mask]; s.hash == hash || s.hash == 0 {
			return s
		}
	}
}

// add takes a hash that is not there yet.
func (m *memo) add(hash uint64, r reading) {
	if m.used++; 4*m.used > 3*len(m.slots) {
		old := m.slots
		m.slots = make([]slot, 2*len(old))
		for _, s := range old {
			if s.hash != 0 {
				*m.find(s.hash) = s
			}
		}
	}
	*m.find(hash) = slot{hash, r}
}
