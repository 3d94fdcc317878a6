// Package slab allocates many small values in a few large pieces. A file of a
// thousand nodes, or a loop of a million calls, would otherwise spend a third of
// its time in the allocator.
package slab

import "strings"

// Slab hands out zeroed values. A piece is freed once nothing points into it.
// The zero Slab is ready to use, and is not safe for concurrent use.
type Slab[T any] struct {
	free      []T
	pieceSize int
}

// New returns a pointer to one value.
func (s *Slab[T]) New() *T { return &s.Slice(1)[0] }

// Slice returns n values. Appending to the slice never overwrites its neighbours.
func (s *Slab[T]) Slice(n int) []T {
	const firstPiece, largestPiece = 8, 128
	if n > len(s.free) {
		if n > largestPiece/4 {
			return make([]T, n)
		}
		s.pieceSize = min(max(2*s.pieceSize, firstPiece, n), largestPiece)
		s.free = make([]T, s.pieceSize)
	}
	taken := s.free[:n:n]
	s.free = s.free[n:]
	return taken
}

// Strings is a Slab for short strings. The zero Strings is ready to use.
type Strings struct {
	piece strings.Builder
}

// String returns a copy of text.
func (s *Strings) String(text []byte) string {
	const pieceSize = 1024
	if len(text) > pieceSize/8 {
		return string(text)
	}
	if s.piece.Cap()-s.piece.Len() < len(text) {
		s.piece.Reset()
		s.piece.Grow(pieceSize)
	}
	start := s.piece.Len()
	s.piece.Write(text)
	return s.piece.String()[start:]
}
