package data

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/okfwiki/okfwiki/pipeline/charset"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/store"
	"github.com/okfwiki/okfwiki/server/internal/views/data/discover"
	"github.com/okfwiki/okfwiki/server/internal/views/data/engine"
	"github.com/okfwiki/okfwiki/server/internal/views/data/notes"
	"github.com/okfwiki/okfwiki/server/internal/views/data/profile"
)

// A file is a source, with what has been worked out from it.
type file struct {
	place
	// record is nil if the last attempt failed for a cause that may pass.
	record *record
	part   *part
	db     *engine.DB
	opened string
}

func (f *file) close() {
	if f.db != nil {
		f.db.Close()
	}
	f.db, f.opened = nil, ""
}

func (f *file) open(path string) {
	if path != f.opened {
		f.close()
		f.db, f.opened = engine.Open(path), path
	}
}

// refresh fails only if ctx ends. All else is among the file's problems.
func (s *Sources) refresh(ctx context.Context, f *file) error {
	if f.record.holdsFor(f.place, s.options.Encoding) {
		return nil
	}
	said := s.readCatalog(f.place)
	derived, mistakes := discover.Derived(said)
	p := &part{problems: slices.Concat(said.Problems, mistakes)}
	r, err := s.study(ctx, f, said, derived)
	if err == nil && r.Failure != nil {
		err = *r.Failure
	}
	if err != nil {
		problem := catalog.Explain(f.name, err)
		problem.Severity = okf.SeverityError
		p.problems = append(p.problems, problem)
		f.close()
	} else {
		f.open(cmp.Or(r.copy(), f.absolute))
		for _, problem := range r.Loaded.Problems {
			problem.Path = f.name
			p.problems = append(p.problems, problem)
		}
		p.tables, mistakes = discover.Tables(ctx, discover.Source{Path: f.name, DB: f.db, Profile: &r.Profile, Hints: r.Loaded.Hints, Notes: r.Loaded.Notes, Catalog: said})
		p.problems = append(p.problems, mistakes...)
	}
	if f.record, f.part = r, p; ctx.Err() != nil {
		f.record = nil
	}
	return ctx.Err()
}

func (s *Sources) readCatalog(p place) *notes.Catalog {
	if p.stamps[2] == absent {
		return &notes.Catalog{}
	}
	name, stat, read := notes.Beside(p.name), s.options.Store.Stat, func(name string) (string, error) {
		text, _, err := s.options.Store.Read(name)
		return text, err
	}
	at := name
	if p.isOutside {
		at, stat, read = notes.Beside(p.absolute), statOutside, func(name string) (string, error) {
			bytes, err := os.ReadFile(name)
			return string(bytes), store.Cause(err)
		}
	}
	var text string
	info, err := stat(at)
	if err == nil && info.Size > notes.MaxBytes {
		err = fmt.Errorf("%w of %d KiB", store.ErrTooLarge, notes.MaxBytes>>10)
	}
	if err == nil {
		text, err = read(at)
	}
	if err == nil {
		if text, err = (charset.Encoding{}).Decode(text); err != nil {
			err = okf.Diagnostic{Severity: okf.SeverityError, Code: charset.CodeUndecodable, Message: "the file " + err.Error(), Remedy: "save it as UTF-8"}
		}
	}
	if err != nil {
		return &notes.Catalog{Problems: []okf.Diagnostic{catalog.Explain(name, err)}}
	}
	return notes.Parse(name, text)
}

// study brings a file's record up to date, unless another process has.
func (s *Sources) study(ctx context.Context, f *file, said *notes.Catalog, derived []profile.Derived) (*record, error) {
	r, unlock, err := s.lockRecord(ctx, f.place)
	if err != nil {
		return nil, err
	}
	defer unlock()
	if r.holdsFor(f.place, s.options.Encoding) {
		return r, nil
	}
	if f.isSheet {
		err = s.copySheet(ctx, f, r, said, derived)
	} else {
		f.open(f.absolute)
		isChanged := r.Stamps.isSure() && f.stamps.isSure() && r.Stamps[2] == f.stamps[2] && r.Stamps != f.stamps
		if err = r.takeProfile(ctx, f.db, derived, isChanged); err != nil && ctx.Err() == nil {
			err = okf.Diagnostic{Code: "unreadable-database", Message: err.Error(), Remedy: "check it with sqlite3's PRAGMA integrity_check, or move it away"}
		}
	}
	if err != nil {
		return nil, err
	}
	r.Stamps, r.Encoding = f.stamps, s.options.Encoding.Name
	r.save()
	return r, nil
}

func (r *record) takeProfile(ctx context.Context, db *engine.DB, derived []profile.Derived, isChanged bool) error {
	taken, err := profile.Take(ctx, db, derived, &r.Profile, isChanged)
	if err == nil {
		r.Profile = *taken
	}
	return err
}
