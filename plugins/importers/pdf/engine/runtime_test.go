package engine

import (
	"errors"
	"os"
	"path/filepath"
	"sync"
	"testing"
)

func TestStartsShareAndMendADamagedCache(t *testing.T) {
	dir := t.TempDir()
	startAndUse := func() {
		engine, err := Start(dir)
		if err != nil {
			t.Error(err)
		} else if _, err := engine.Open(t.Context(), []byte("no PDF")); !errors.Is(err, ErrDamaged) {
			t.Errorf("opening gave %v", err)
		}
	}
	litter := filepath.Join(dir, "pdfium", "damaged")
	if err := errors.Join(os.MkdirAll(filepath.Dir(litter), 0o700), os.WriteFile(litter, []byte("x"), 0o600), os.WriteFile(filepath.Join(dir, "pdfium.sum"), []byte("0"), 0o600)); err != nil {
		t.Fatal(err)
	}
	var starts sync.WaitGroup
	starts.Go(startAndUse)
	starts.Go(startAndUse)
	starts.Wait()

	if _, err := os.Stat(litter); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("the damaged cache is still there: %v", err)
	}
	sealed, _ := os.ReadFile(filepath.Join(dir, "pdfium.sum"))
	if sum, err := checksum(filepath.Dir(litter)); err != nil || sum != string(sealed) {
		t.Errorf("the cache sums to %s (%v), and its record says %s", sum, err, sealed)
	}
}
