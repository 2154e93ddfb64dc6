// Package testkit has what the tests of several packages need to set up a wiki.
package testkit

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

// IsolateCache keeps a test out of the user's cache folder, on every system.
func IsolateCache(t testing.TB) {
	t.Helper()
	for _, variable := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(variable, t.TempDir())
	}
}

// Write writes a file below a folder, and makes the folders on its way.
func Write(t testing.TB, dir, name, text string) {
	t.Helper()
	name = filepath.Join(dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(text), 0o644)); err != nil {
		t.Fatal(err)
	}
}
