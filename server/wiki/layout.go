package wiki

import "slices"

// IsLibrary reports whether the root has a knowledge library's numbered folders.
func (w *Wiki) IsLibrary() bool { return slices.ContainsFunc(w.store.Names("."), isLibraryFolder) }

func isLibraryFolder(name string) bool {
	return slices.Contains([]string{
		"01-fleeting-notes", "02-literature-notes", "03-permanent-notes", "04-guidance", "05-projects", "06-tracking", "07-archive", "08-publications",
	}, name)
}
