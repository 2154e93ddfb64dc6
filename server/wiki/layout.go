package wiki

import (
	"slices"

	"github.com/okfwiki/okfwiki/server/internal/config"
)

// IsLibrary reports whether the root has a knowledge library's numbered folders.
func (w *Wiki) IsLibrary() bool {
	return slices.ContainsFunc(w.store.Names("."), config.IsLibraryFolder)
}
