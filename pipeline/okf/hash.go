package okf

import (
	"encoding/binary"
	"encoding/hex"

	"github.com/zeebo/xxh3"
)

// These hashes are stored in nodes, under `ingested`. Changing how they are
// computed makes every stored node look edited by hand.

// HashText returns 16 hex digits that identify the text, byte for byte.
func HashText(text string) string {
	return hex.EncodeToString(binary.BigEndian.AppendUint64(nil, xxh3.HashString(text)))
}

// Hash returns 10 hex digits that are the same for values that are [Value.Equal].
func (v Value) Hash() string {
	return hex.EncodeToString(binary.BigEndian.AppendUint64(nil, v.sum())[:5])
}

func (v Value) sum() uint64 {
	sum := uint64(v.Kind)
	switch v.Kind {
	case KindList:
		for _, item := range v.Items {
			sum = mix(sum, item.sum())
		}
	case KindMap:
		// Addition, because the order of keys must not count.
		for _, field := range v.Fields {
			sum += mix(xxh3.HashString(field.Key), field.Value.sum())
		}
	default:
		sum = xxh3.HashString(v.Text)
	}
	return sum
}

func mix(a, b uint64) uint64 {
	var pair [16]byte
	binary.BigEndian.PutUint64(pair[:8], a)
	binary.BigEndian.PutUint64(pair[8:], b)
	return xxh3.Hash(pair[:])
}
