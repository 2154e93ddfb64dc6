package catalog

import (
	"cmp"
	"slices"
	"sort"

	"github.com/okfwiki/okfwiki/server/internal/slab"
)

// A table holds entries by the hash of a key. Hashes take less room than keys, and with
// 64 bits a collision is not to be expected. Sorted buckets take a third of the room
// of a map of slices.
type table [1 << bucketBits][]slot

const bucketBits = 10

type slot struct {
	hash  uint64
	entry *Entry
}

func (t *table) bucket(hash uint64) *[]slot { return &t[hash>>(64-bucketBits)] }

// inOrder puts the shortest path first among those with one key.
func inOrder(a, b slot) int {
	if a.hash != b.hash {
		return cmp.Compare(a.hash, b.hash)
	}
	return cmp.Or(cmp.Compare(len(a.entry.Path), len(b.entry.Path)), cmp.Compare(a.entry.Path, b.entry.Path))
}

// each calls visit with the bucket and slot for each of an entry's keys.
func (t *table) each(index *Index, entry *Entry, visit func(*[]slot, slot)) {
	index.Keys(entry, func(key string) {
		if key != "" {
			hash := index.hash(key)
			visit(t.bucket(hash), slot{hash, entry})
		}
	})
}

func newTable(index *Index, entries map[string]*Entry) *table {
	t := new(table)
	for _, entry := range entries {
		t.each(index, entry, func(bucket *[]slot, s slot) { *bucket = append(*bucket, s) })
	}
	var block slab.Of[slot]
	for i, bucket := range t {
		slices.SortFunc(bucket, inOrder)
		t[i] = block.Clone(slices.Compact(bucket))
	}
	return t
}

func (t *table) add(index *Index, entry *Entry) {
	t.each(index, entry, func(bucket *[]slot, s slot) {
		if i, there := slices.BinarySearchFunc(*bucket, s, inOrder); !there {
			*bucket = slices.Insert(*bucket, i, s)
		}
	})
}

func (t *table) remove(index *Index, entry *Entry) {
	t.each(index, entry, func(bucket *[]slot, s slot) {
		if i, there := slices.BinarySearchFunc(*bucket, s, inOrder); there {
			*bucket = slices.Delete(*bucket, i, i+1)
		}
	})
}

// find returns the slots with a hash, which are good until the table changes.
func (t *table) find(hash uint64) []slot {
	bucket := *t.bucket(hash)
	start := sort.Search(len(bucket), func(i int) bool { return bucket[i].hash >= hash })
	bucket = bucket[start:]
	return bucket[:sort.Search(len(bucket), func(i int) bool { return bucket[i].hash > hash })]
}
