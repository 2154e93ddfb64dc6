package tokens

import (
	"bytes"
	"os"
	"slices"
	"sync"

	"github.com/okfwiki/okfwiki/server/internal/store"
)

// A Keyring follows the tokens of a running server. The zero value has none.
type Keyring struct {
	File File
	// Fixed has those from the environment.
	Fixed []Token

	mu sync.Mutex
	// seen is never unset, so that losing the file opens nothing.
	seen   bool
	text   []byte
	parsed []Token
}

// Now returns the valid tokens, and whether one is needed. With an error, the
// file's are left out and one is needed.
func (k *Keyring) Now() (valid []Token, needed bool, err error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	// To read so small a file costs little more than a stat, and misses no change.
	text, err := os.ReadFile(string(k.File))
	if store.IsMissing(err) {
		return k.Fixed, k.seen || len(k.Fixed) > 0, nil
	} else if err != nil {
		return k.Fixed, true, err
	}
	k.seen = true
	if k.text == nil || !bytes.Equal(text, k.text) {
		stored, err := k.File.decode(text)
		if err != nil {
			return k.Fixed, true, err
		}
		k.text, k.parsed = text, slices.Concat(k.Fixed, stored)
	}
	return k.parsed, true, nil
}
