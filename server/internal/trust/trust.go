// Package trust records which of a wiki's plugins its user has agreed to run.
//
// A wiki gets cloned and pulled, so nothing in it can vouch for a program. The
// record is in the user's config folder, and covers all that decides what runs:
// the entry in okfwiki.yaml, the executable, and the plugin's own folder.
package trust

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// version is that of the record's format.
const version = 1

// A Grant is one plugin, exactly as it is now or as it was when it was trusted.
type Grant struct {
	Role string `json:"role"`
	Name string `json:"name"`
	// Entry is its entry in okfwiki.yaml, as JSON.
	Entry string `json:"entry"`
	// Write has the places that the entry's `write` leads to.
	Write []string `json:"write,omitempty"`
	// SHA256 has the digests of its files and folders, by absolute path.
	SHA256 map[string]string `json:"sha256,omitempty"`
}

// A Record is what the user trusts in one root.
type Record struct {
	Version int     `json:"version"`
	Root    string  `json:"root"`
	Grants  []Grant `json:"grants"`
}

// File returns where a root's record is kept.
func File(root string) (string, error) {
	dir, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("there is no folder to record trust in: %w", err)
	}
	if Within(root, dir) {
		return "", fmt.Errorf("trust cannot be recorded in %s, which is part of the wiki", dir)
	}
	return filepath.Join(dir, "okfwiki", "trust", FileName(root)), nil
}

// FileName returns a name that is a root's own among the files of the user's config folder.
func FileName(root string) string {
	return fmt.Sprintf("%s-%.12x.json", okf.Slug(filepath.Base(root), "-"), sha256.Sum256([]byte(root)))
}

// Load returns a root's record. One that cannot be read trusts nothing.
func Load(root string) Record {
	var record Record
	file, _ := File(root)
	text, err := os.ReadFile(file)
	if err != nil || json.Unmarshal(text, &record) != nil || record.Version != version || record.Root != root {
		return Record{}
	}
	return record
}

// Save replaces all that is trusted in a root.
func Save(root string, grants []Grant) error {
	file, err := File(root)
	if err != nil {
		return err
	}
	if len(grants) == 0 {
		if err := os.Remove(file); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	text, err := json.MarshalIndent(Record{version, root, grants}, "", "  ")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		return err
	}
	return os.WriteFile(file, append(text, '\n'), 0o600) // half a record trusts nothing
}

// Doubt says why a plugin is not trusted, or returns "" if it is.
func (r Record) Doubt(now Grant) string {
	i := slices.IndexFunc(r.Grants, func(then Grant) bool { return then.Role == now.Role && then.Name == now.Name })
	if i < 0 {
		return "you have not trusted it"
	}
	then := r.Grants[i]
	if then.Entry != now.Entry || !slices.Equal(then.Write, now.Write) {
		return "its entry has changed since you trusted it"
	}
	for _, path := range slices.Backward(slices.Sorted(maps.Keys(now.SHA256))) {
		if then.SHA256[path] != now.SHA256[path] {
			return path + " has changed since you trusted it"
		}
	}
	if len(then.SHA256) != len(now.SHA256) {
		return "one of its files has gone since you trusted it"
	}
	return ""
}
