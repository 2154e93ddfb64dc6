package data

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/ncruces/go-sqlite3"
	"github.com/zeebo/xxh3"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/store"
	"github.com/okfwiki/okfwiki/server/internal/views/data/engine"
	"github.com/okfwiki/okfwiki/server/internal/views/data/load"
	"github.com/okfwiki/okfwiki/server/internal/views/data/notes"
	"github.com/okfwiki/okfwiki/server/internal/views/data/profile"
)

// copySheet loads a sheet, unless its bytes and the way to read them are the same as before.
func (s *Sources) copySheet(ctx context.Context, f *file, r *record, said *notes.Catalog, derived []profile.Derived) error {
	bytes, _, err := s.options.Store.Read(f.name)
	if err != nil {
		return err
	}
	content := fmt.Sprintf("%016x%016x", xxh3.HashString(bytes), xxh3.HashString(s.options.Encoding.Name+said.Reading()))
	if content != r.Content || !r.hasCopy() {
		f.close()
		r.removeCopies()
		*r = record{path: r.path, Content: content}
		r.Loaded, err = write(ctx, r.copy(), load.File{Path: f.name, Bytes: bytes, Encoding: s.options.Encoding, Catalog: said})
		if failure, ok := errors.AsType[okf.Diagnostic](err); ok && ctx.Err() == nil {
			r.Failure = &failure
		} else if err != nil {
			return fmt.Errorf("it could not be copied to the cache: %w", store.Cause(err))
		}
	}
	if r.Failure != nil {
		return nil //nolint:nilerr // the file's fault is a result, and is cached like one
	}
	f.open(r.copy())
	if err := r.takeProfile(ctx, f.db, derived, false); err != nil {
		r.removeCopies() // which may be damaged
		return err
	}
	if file, err := os.Stat(r.copy()); err == nil {
		r.CopySize = file.Size()
	}
	r.Profile.Due = time.Time{} // a copy never changes
	return nil
}

// write makes a database under its name only once it is whole.
func write(ctx context.Context, name string, sheet load.File) (load.Result, error) {
	partial := name + ".partial"
	defer func() { _ = os.Remove(partial) }()
	conn, err := sqlite3.OpenContext(ctx, engine.URI(partial))
	if err != nil {
		return load.Result{}, err
	}
	result, err := load.Into(ctx, conn, sheet)
	if err := cmp.Or(err, conn.Close()); err != nil {
		return result, err
	}
	return result, os.Rename(partial, name)
}
