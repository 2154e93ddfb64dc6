package data

import (
	"bytes"
	"cmp"
	"context"
	"encoding/gob"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/zeebo/xxh3"

	"github.com/okfwiki/okfwiki/pipeline/charset"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/views/data/load"
	"github.com/okfwiki/okfwiki/server/internal/views/data/profile"
)

// cacheFolder changes whenever the same file would be loaded or profiled otherwise.
const cacheFolder = "data-2"

// formerFolders may hold copies of sheets that have since been removed or withheld.
func formerFolders() []string { return []string{"data-1"} }

// A record is what the cache knows of a file. Any fault in one makes it a miss.
type record struct {
	Stamps   stamps
	Encoding string
	Profile  profile.Database

	// Content stands for a sheet's bytes and the way that they were read.
	Content  string
	CopySize int64
	Loaded   load.Result
	Failure  *okf.Diagnostic

	// path has no extension, and starts the name of each of the file's own in the cache.
	path string
}

// copy returns the path of a sheet's database, or "".
func (r *record) copy() string {
	if r.Content == "" {
		return ""
	}
	return r.path + "." + r.Content + ".db"
}

func (r *record) hasCopy() bool {
	if r.Content == "" || r.Failure != nil {
		return true
	}
	file, err := os.Stat(r.copy())
	return err == nil && file.Size() == r.CopySize
}

func (r *record) holdsFor(p place, encoding charset.Encoding) bool {
	return r != nil && p.stamps.isSure() && r.Stamps == p.stamps && r.Encoding == encoding.Name &&
		(r.Profile.Due.IsZero() || time.Now().Before(r.Profile.Due)) && r.hasCopy()
}

func (r *record) removeCopies() {
	removeWhere(filepath.Dir(r.path), func(name string) bool {
		return strings.HasPrefix(name, filepath.Base(r.path)+".") && strings.Contains(name, ".db")
	})
}

func removeWhere(folder string, isUnwanted func(name string) bool) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if isUnwanted(entry.Name()) {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}

// save is called under the record's lock. If it fails, the work is only done again.
func (r *record) save() {
	var encoded bytes.Buffer
	if gob.NewEncoder(&encoded).Encode(r) == nil {
		_ = os.WriteFile(r.path+".profile", append([]byte(checksum(encoded.Bytes())), encoded.Bytes()...), 0o600)
	}
}

func checksum(content []byte) string { return fmt.Sprintf("%016x", xxh3.Hash(content)) }

func cacheName(p place) string {
	if p.isOutside {
		return "outside-" + checksum([]byte(p.absolute))
	}
	return checksum([]byte(p.name))
}

// lockRecord returns a file's record, which may be empty, and keeps other processes from it.
func (s *Sources) lockRecord(ctx context.Context, p place) (r *record, unlock func(), err error) {
	if err := s.makeFolder(); err != nil {
		return nil, nil, err
	}
	r = &record{path: filepath.Join(s.folder, cacheName(p))}
	lock := flock.New(r.path + ".lock")
	if _, err := lock.TryLockContext(ctx, 20*time.Millisecond); err != nil && ctx.Err() != nil {
		return nil, nil, err
	}
	const sumBytes = 16
	saved, _ := os.ReadFile(r.path + ".profile")
	if len(saved) < sumBytes || checksum(saved[sumBytes:]) != string(saved[:sumBytes]) || gob.NewDecoder(bytes.NewReader(saved[sumBytes:])).Decode(r) != nil {
		r = &record{path: r.path}
	}
	return r, func() { _ = lock.Close() }, nil
}

// makeFolder falls back on a temporary one. The cache holds the wiki's data, so it is the user's alone.
func (s *Sources) makeFolder() (err error) {
	if s.folder == "" && s.options.CacheDir != "" {
		s.folder = filepath.Join(s.options.CacheDir, cacheFolder)
	}
	if s.folder != "" && os.MkdirAll(s.folder, 0o700) == nil {
		return nil
	}
	s.folder, err = os.MkdirTemp("", "okfwiki-data-")
	s.isTemporary = err == nil
	return err
}

// sweep removes what the cache has of files that are gone or withheld.
func (s *Sources) sweep(files map[string]*file) {
	if s.folder == "" && s.options.CacheDir == "" {
		return
	}
	if s.options.CacheDir != "" {
		for _, name := range formerFolders() {
			_ = os.RemoveAll(filepath.Join(s.options.CacheDir, name))
		}
	}
	wanted := map[string]bool{}
	for _, f := range files {
		wanted[cacheName(f.place)] = true
	}
	removeWhere(cmp.Or(s.folder, filepath.Join(s.options.CacheDir, cacheFolder)), func(name string) bool {
		owner, _, _ := strings.Cut(name, ".")
		return !wanted[owner] && !strings.HasPrefix(owner, "outside-") // which another process may have been given
	})
}
