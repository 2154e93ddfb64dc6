// Package slab makes small values that will live long out of few allocations.
//
// Go's heap does not move values. Made one by one, each would pin a page that is
// otherwise full of the garbage of the work which made it. A block is freed with
// the last of its values, so a slab suits those that are seldom replaced.
package slab

import "strings"

const (
	blockBytes = 64 << 10
	blockItems = 512
)

// Strings copies strings. The zero value is ready.
type Strings struct{ block strings.Builder }

// Clone returns a copy of a text.
func (s *Strings) Clone(text string) string {
	start := s.reserve(len(text))
	s.block.WriteString(text)
	return s.block.String()[start:]
}

// FromBytes returns a copy of a text as a string.
func (s *Strings) FromBytes(text []byte) string {
	start := s.reserve(len(text))
	s.block.Write(text)
	return s.block.String()[start:]
}

func (s *Strings) reserve(size int) (start int) {
	if s.block.Cap()-s.block.Len() < size {
		s.block = strings.Builder{}
		s.block.Grow(max(blockBytes, size))
	}
	return s.block.Len()
}

// Of makes values of one type. The zero value is ready.
type Of[T any] struct{ free []T }

// Make returns a slice of zero values with no spare capacity.
func (s *Of[T]) Make(length int) (made []T) {
	if len(s.free) < length {
		s.free = make([]T, max(blockItems, length))
	}
	made, s.free = s.free[:length:length], s.free[length:]
	return made
}

// New returns a pointer to a copy of a value.
func (s *Of[T]) New(value T) *T {
	made := &s.Make(1)[0]
	*made = value
	return made
}

// Clone returns a copy of a slice.
func (s *Of[T]) Clone(values []T) []T {
	if len(values) == 0 {
		return nil
	}
	return append(s.Make(len(values))[:0], values...)
}
