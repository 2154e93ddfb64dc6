package ingest

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// The limits of one file, with all the archives in it.
const (
	// Notion puts a large export's parts in an archive of archives.
	maxArchiveDepth  = 2
	maxUnpackedMiB   = 1024
	maxUnpackedParts = 100_000
)

// An unpacking turns one file into its sources. A part of it has the file's path
// followed by its own, as in raw/export.zip/Home.md, so links between parts work.
type unpacking struct {
	*Ingester
	file   sourceFile
	ignore *IgnoreList // nil to exclude nothing
	// What importers have returned for it so far.
	bytes, parts atomic.Int64
	excluded     atomic.Bool
}

// A piece is the file, or a file within it.
type piece struct {
	name, namesake string
	bytes          string
	depth          int
	// beside has the images of the archive that it is in, by their paths.
	beside *images
}

// unpack returns a job for each source in a file, and at least one. They are
// open, or have failed or been skipped.
func (in *Ingester) unpack(ctx context.Context, file sourceFile, bytes string, ignore *IgnoreList) ([]*job, error) {
	u := &unpacking{Ingester: in, file: file, ignore: ignore}
	if !okf.IsMarkdown(file.path) {
		u.file.hash = hashImported(bytes)
	}
	jobs, err := u.piece(ctx, piece{name: file.path, namesake: markdownName(file.path), bytes: bytes})
	for _, j := range jobs {
		j.file.unvetted = u.excluded.Load()
	}
	return jobs, err
}

// markdownName returns the name that a file would have as markdown.
func markdownName(name string) string {
	if okf.IsMarkdown(name) {
		return name
	}
	return strings.TrimSuffix(name, path.Ext(name)) + ".md"
}

func (u *unpacking) piece(ctx context.Context, p piece) ([]*job, error) {
	if okf.IsMarkdown(p.name) {
		text, err := decodeSource(p.bytes, u.Encoding)
		if err != nil {
			return []*job{failedJob(u.file, p.name, err)}, nil
		} else if p.depth > 0 {
			text = importedSource(text.text, p.namesake, path.Dir(p.name), p.beside)
		}
		return []*job{u.job(p.name, text)}, nil
	}
	reads, err := u.Pipeline.Reads(ctx, p.name)
	if err != nil {
		return nil, err
	} else if !reads {
		return []*job{u.closed(p.name, Skipped, noImporter(p.name))}, nil
	}
	imported, err := u.Pipeline.Import(ctx, p.name, p.bytes)
	if err != nil {
		return nil, err
	}
	if problem := u.admit(p, imported); problem != nil {
		return []*job{failedJob(u.file, p.name, problem)}, nil
	}
	jobs, err := u.contents(ctx, p, imported)
	switch isError := func(d okf.Diagnostic) bool { return d.Severity == okf.SeverityError }; {
	case err != nil:
		return nil, err
	case slices.ContainsFunc(imported.Diagnostics, isError):
		return []*job{u.closed(p.name, Failed, imported.Diagnostics...)}, nil
	case len(jobs) == 0:
		return []*job{u.closed(p.name, Skipped, append(imported.Diagnostics, okf.Diagnostic{
			Severity: okf.SeverityWarning, Code: "no-text", Path: p.name, Message: "its importer found no document in it", Remedy: "list it in " + store.IgnoreFile,
		})...)}, nil
	case jobs[0].Status == "":
		jobs[0].source.notes = append(imported.Diagnostics, jobs[0].source.notes...)
	default:
		jobs[0].Diagnostics = append(jobs[0].Diagnostics, imported.Diagnostics...)
	}
	return jobs, nil
}

// admit counts what an importer returned against the file's limits.
func (u *unpacking) admit(p piece, imported stage.Import) error {
	size := 0
	for _, document := range imported.Documents {
		size += len(document.Markdown)
	}
	for _, file := range slices.Concat(imported.Assets, imported.Files) {
		size += len(file.Data)
	}
	problem := okf.Diagnostic{Code: "too-large", Remedy: "unpack it into raw/"}
	switch {
	case len(imported.Files) > 0 && p.depth >= maxArchiveDepth:
		problem.Message = fmt.Sprintf("archives are nested more than %d deep", maxArchiveDepth)
	case u.bytes.Add(int64(size)) > maxUnpackedMiB<<20 || u.parts.Add(int64(len(imported.Documents)+len(imported.Files))) > maxUnpackedParts:
		problem.Message = fmt.Sprintf("%s holds over %d MiB or %d files in all", u.file.path, maxUnpackedMiB, maxUnpackedParts)
	default:
		return nil
	}
	return problem
}

// contents returns the jobs for an importer's documents, and for the files that it unpacked.
func (u *unpacking) contents(ctx context.Context, p piece, imported stage.Import) (jobs []*job, err error) {
	pictures := newImages(p.name, slices.Concat(imported.Assets, imported.Files), p.beside)
	for _, document := range imported.Documents {
		name, namesake, folder := p.name, p.namesake, p.name
		if document.Name != "" {
			name, namesake = path.Join(p.name, document.Name), path.Join(okf.Stem(p.namesake), okf.Stem(document.Name)+".md")
			folder = path.Dir(name)
		}
		if u.isWanted(name) {
			jobs = append(jobs, u.job(name, importedSource(document.Markdown, namesake, folder, pictures)))
		}
	}
	nested := make([][]*job, len(imported.Files))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(u.Pipeline.Width())
	held, reported := map[string]bool{}, map[string]bool{}
	for _, file := range imported.Files {
		held[path.Join(p.name, file.Name)] = true
	}
	for i, file := range imported.Files {
		name := path.Join(p.name, file.Name)
		if !u.isWanted(name) || slices.ContainsFunc(strings.Split(file.Name, "/"), IsLitter) {
			continue
		}
		switch folder := pageFolder(name, func(page string) bool { return held[page] }); {
		case folder == "" || u.Catalog.BoundTo(name) != nil:
			group.Go(func() (err error) {
				nested[i], err = u.piece(ctx, piece{name, path.Join(okf.Stem(p.namesake), markdownName(file.Name)), string(file.Data), p.depth + 1, pictures})
				return err
			})
		case okf.ImageType(name) == "" && !reported[folder]:
			nested[i], reported[folder] = []*job{u.closed(folder, Skipped, savedPage(folder))}, true
		}
	}
	err = group.Wait()
	jobs = slices.DeleteFunc(append(jobs, slices.Concat(nested...)...), func(j *job) bool { return j.Status == Skipped && pictures.isUsed(j.Source) })
	// As in raw/ itself, markdown gets the better names.
	slices.SortStableFunc(jobs, func(a, b *job) int { return cmp.Compare(rank(a), rank(b)) })
	return jobs, err
}

func rank(j *job) int {
	switch {
	case j.Status != "":
		return 2
	case !okf.IsMarkdown(j.Source):
		return 1
	}
	return 0
}

func (u *unpacking) isWanted(name string) bool {
	if u.ignore != nil && u.ignore.matches(name, false) {
		u.excluded.Store(true)
		return false
	}
	return true
}

func (u *unpacking) job(name string, text source) *job {
	if err := checkName(name); err != nil {
		return failedJob(u.file, name, err)
	}
	if name == u.file.path && !okf.IsMarkdown(name) {
		text.hash = u.file.hash // so that a rename or a change shows without an importer
	}
	return &job{Document: Document{Source: name}, source: text, file: u.file}
}

func (u *unpacking) closed(name string, status Status, diagnostics ...okf.Diagnostic) *job {
	return &job{Document: Document{Source: name, Status: status, Diagnostics: diagnostics}, file: u.file}
}

func failedJob(file sourceFile, name string, err error) *job {
	j := &job{Document: Document{Source: name}, file: file}
	j.fail(err)
	return j
}
