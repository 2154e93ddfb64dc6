package wiki

import (
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/okfwiki/okfwiki/server/internal/store"
)

// Limits on arguments, far above what anyone means to send.
const (
	maxNameBytes = 240 // a file name has 255, with its extension
	maxLineBytes = 2000
	maxTextBytes = 20_000
)

// checkLine refuses an argument that is too long or has a line break.
func checkLine(field, value string, maxBytes int) error {
	if len(value) > maxBytes {
		return refuse(field, "it has %d bytes, and the limit is %d", len(value), maxBytes)
	}
	if strings.ContainsFunc(value, unicode.IsControl) {
		return refuse(field, "%q must be one line, with no control characters", value)
	}
	return nil
}

func checkText(field, value string) error {
	if len(value) > maxTextBytes {
		return refuse(field, "it has %d bytes, and the limit is %d; ingest a long text as a document", len(value), maxTextBytes)
	}
	return nil
}

func checkFilled(field, value string) error {
	if strings.TrimSpace(value) == "" {
		return refuse(field, "it is empty, and is needed")
	}
	return nil
}

// checkPath refuses an argument that is to become a file's path, and cannot.
func checkPath(field, value string) error {
	if err := checkLine(field, value, maxLineBytes); err != nil {
		return err
	}
	if err := store.CheckPath(store.RawDir + "/" + value); err != nil || strings.Contains(value, `\`) {
		return refuse(field, "%q cannot be used: write a relative path with forward slashes, in which no part starts with a dot", value)
	}
	for part := range strings.SplitSeq(value, "/") {
		if err := checkLine(field, part, maxNameBytes); err != nil {
			return err
		}
	}
	return nil
}

// checkName refuses an argument that is to be one file's or folder's name, and cannot.
func checkName(field, value string) error {
	if value == "" || strings.Contains(value, "/") {
		return refuse(field, "%.300q is not a name; give one such as deep-work, without a folder", value)
	}
	return checkPath(field, value)
}

// absolute starts a relative path from the current folder or, if there is nothing
// there, from the root.
func (w *Wiki) absolute(name string) (string, error) {
	absolute, err := filepath.Abs(name)
	if _, missing := os.Lstat(absolute); missing != nil && !filepath.IsAbs(name) {
		absolute = filepath.Join(w.Root(), name)
	}
	return absolute, err
}
