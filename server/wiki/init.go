package wiki

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/config"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// InitResult tells what [Init] made.
type InitResult struct {
	Root string `json:"root"`
	// Created has the new files, and is empty if the wiki was there already.
	Created []string `json:"created"`
	// WasPlain is true if the folder has markdown that is no longer served.
	WasPlain bool `json:"was_plain,omitempty"`
	// filled is true if it has pages already.
	filled bool
}

// Init makes a wiki in options.Root: an empty one, or a copy of content if that
// is not nil. It replaces nothing but a log with no entries.
func Init(ctx context.Context, options Options, content fs.FS) (*InitResult, error) {
	dir, err := filepath.Abs(options.Root)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	configured, err := readConfig(dir, options)
	if err != nil {
		return nil, err
	}
	result := &InitResult{Root: dir, Created: []string{}, WasPlain: config.Locate(dir, configured.Pages).Plain, filled: content != nil}
	layout := config.Layout{Pages: config.WikiDir}
	if configured.Pages != "" {
		layout.Pages = configured.Pages
	}
	if content != nil && layout.Pages != config.WikiDir {
		return nil, fmt.Errorf("the demo keeps its pages in %s/, but %s names another folder; use an empty folder", config.WikiDir, store.ConfigFile)
	}
	files, err := store.Open(dir, layout.Log())
	if err != nil {
		return nil, err
	}
	defer files.Close()

	change := new(store.Change)
	if content != nil {
		change.Files, err = missingFiles(files, content, layout)
	} else if _, missing := files.Stat(layout.Log()); missing != nil {
		change.Files = []store.File{{Path: layout.Log(), Text: store.NewLog}}
	}
	if err != nil || len(change.Files) == 0 {
		return result, err
	}
	writer, err := files.Lock(ctx)
	if err != nil {
		return nil, err
	}
	defer writer.Unlock()
	writer.Commit(change)
	for _, file := range change.Files {
		result.Created = append(result.Created, file.Path)
	}
	return result, errors.Join(change.Err, writer.MakeFolder(store.RawDir), writer.MakeFolder(store.WidgetsDir))
}

func missingFiles(files *store.Store, content fs.FS, layout config.Layout) (missing []store.File, err error) {
	err = fs.WalkDir(content, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		wanted, err := fs.ReadFile(content, name)
		file := store.File{Path: name, Text: string(wanted)}
		switch existing, _, absent := files.Read(name); {
		case absent != nil:
		case existing == file.Text:
			return nil
		case name == layout.Log() && existing == store.NewLog:
			file.Replaces = okf.HashText(existing)
		default:
			return fmt.Errorf("%s is there already, and the demo would replace it; use an empty folder", name)
		}
		missing = append(missing, file)
		return err
	})
	return missing, err
}

func (r *InitResult) String() string {
	var t text
	if len(r.Created) == 0 {
		t.line("%s is a wiki already.", r.Root)
		return t.String()
	}
	t.line("Made a wiki in %s.", r.Root)
	if r.WasPlain {
		t.line("Only the pages in wiki/ are served now. Put the folder's other markdown in raw/ to ingest it.")
	}
	if r.filled {
		t.line("To see it in a browser, run there:\n  okfwiki serve --watch")
	} else {
		t.line("Put documents in raw/, then run there:\n  okfwiki ingest\n  okfwiki serve --watch")
	}
	return t.String()
}
