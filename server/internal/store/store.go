// Package store is the only code that reads or writes files under a wiki's root.
//
// These hold on disk, whatever kills the process and whoever else is writing:
//
//   - A file is only ever replaced by renaming a complete, synced sibling over it.
//   - The files of a [Change] are all written or none is. Before a commit
//     touches anything it records its intent, and the next writer finishes or
//     discards what an interrupted commit left.
//   - A commit returns only after its files and its log lines are synced.
//   - A file is replaced only if it is still the revision that the caller read,
//     and its old text is kept for [HistoryDays] days.
//   - No path leaves the root or passes through a symbolic link, and no change
//     names a dot-file or the configuration.
//
// Reading takes no lock and writes nothing.
package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// Names at the top of a root.
const (
	ConfigFile     = "okfwiki.yaml"
	ClassifierFile = "classifier.json"
	RawDir         = "raw"
	WidgetsDir     = "widgets"
	DataDir        = "data"
	IgnoreFile     = RawDir + "/.okfignore"
	WithheldFile   = RawDir + "/.gitignore"
	StateDir       = ".okfwiki"
)

// AssetsDir is in the nodes' folder. It holds the images that importers take out of files.
const AssetsDir = "assets"

// The sizes of the largest files that are read or written.
const (
	MaxFileBytes = 32 << 20
	// MaxImportBytes is for sources other than markdown, which hold images too.
	MaxImportBytes = 256 << 20
)

// CheckSize returns an error that is [ErrTooLarge] if a file is over its limit.
func CheckSize(name string, size int64) error {
	if limit := sizeLimit(name); size > limit {
		return &FileError{name, fmt.Errorf("%w of %d MiB", ErrTooLarge, limit>>20)}
	}
	return nil
}

func sizeLimit(name string) int64 {
	if (strings.HasPrefix(name, RawDir+"/") || strings.HasPrefix(name, DataDir+"/")) && !okf.IsMarkdown(name) {
		return MaxImportBytes
	}
	return MaxFileBytes
}

// Errors that callers tell apart, each wrapped with its path.
var (
	ErrStale     = errors.New("changed while it was being written")
	ErrSymlink   = errors.New("is a symbolic link, and links are not followed")
	ErrIrregular = errors.New("is not a regular file")
	ErrTooLarge  = errors.New("is larger than the limit")
)

// A Store is an open root. Its paths are relative to the root, with slashes.
type Store struct {
	dir     string
	root    *os.Root
	logPath string

	// turn lets one goroutine at a time wait for the lock between processes.
	turn chan struct{}
	// logAsLeft is the log at opening, or after this process's last turn; see [Writer.Disturbed].
	logAsLeft identity

	// Fault, if set, is asked before each operation that writes, and an error
	// from it stands in for the system's. Tests use it to fail each in turn.
	Fault func(operation, path string) error
}

// Open opens the root at the absolute path dir, whose log is at logPath.
func Open(dir, logPath string) (*Store, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	s := &Store{dir: dir, root: root, logPath: logPath, turn: make(chan struct{}, 1)}
	r := s.Reader()
	defer r.Close()
	// Unless a commit is under way, all that this log tells of can be read now.
	log := r.logIdentity()
	if _, err := r.Stat(pendingFile); IsMissing(err) {
		s.logAsLeft = log
	}
	return s, nil
}

// Close releases the root.
func (s *Store) Close() error { return s.root.Close() }

// Dir returns the root's absolute path.
func (s *Store) Dir() string { return s.dir }

// CheckPath returns an error unless name is a place where content may be.
func CheckPath(name string) error {
	_, notLocal := filepath.Localize(name)
	switch {
	case !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl):
		return errors.New("it holds a control character or is not UTF-8")
	case notLocal != nil:
		return errors.New("it must be a relative path that stays inside the wiki")
	case name[0] == '.' || strings.Contains(name, "/."):
		return errors.New("no part of it may start with a dot")
	case strings.EqualFold(name, ConfigFile):
		return errors.New("it is the wiki's configuration")
	}
	return nil
}

// Cause returns what went wrong, without the operation and path that system
// errors carry. Those would show temporary names, or paths outside the root.
func Cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		return linkErr.Err
	}
	return err
}

// A FileError is a failure to read or write one file.
type FileError struct {
	Path string
	Err  error
}

func (e *FileError) Error() string { return e.Path + ": " + e.Err.Error() }
func (e *FileError) Unwrap() error { return e.Err }

func fileError(name string, err error) error {
	if _, named := errors.AsType[*FileError](err); err == nil || named {
		return err
	}
	return &FileError{name, Cause(err)}
}
