package trust

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/okfwiki/okfwiki/server/internal/store"
)

// MaxFolderFiles leaves room for a virtual environment or node_modules.
const MaxFolderFiles = 200_000

// A Digester hashes files and folders. It reads a file again only if it may have
// changed, so that a server can check its plugins before each ingest.
type Digester struct {
	files sync.Map // of stamped, by path
}

type stamped struct {
	stamp  store.Stamp
	digest string
}

// File returns the SHA-256 of a file.
func (d *Digester) File(path string) (string, error) {
	asked := time.Now()
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	} else if !info.Mode().IsRegular() {
		return info.Mode().Type().String(), nil // to open a pipe would block
	}
	stamp := store.StampOf(info, asked)
	if known, ok := d.files.Load(path); ok && known.(stamped).stamp.Vouches(stamp) {
		return known.(stamped).digest, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	sum := sha256.New()
	if _, err := io.Copy(sum, file); err != nil {
		return "", err
	}
	digest := hex.EncodeToString(sum.Sum(nil))
	d.files.Store(path, stamped{stamp, digest})
	return digest, nil
}

// Folder returns the SHA-256 of the names and contents in a folder of the root,
// less what skip excludes. Links are followed while they stay in the root, since
// a pull can change what is there.
func (d *Digester) Folder(root, dir string, skip func(path string) bool) (string, error) {
	w := folderWalk{Digester: d, root: root, skip: skip, sum: sha256.New(), entered: map[string]bool{}}
	if err := w.add(dir); err != nil {
		return "", err
	}
	return hex.EncodeToString(w.sum.Sum(nil)), nil
}

type folderWalk struct {
	*Digester
	root    string
	skip    func(path string) bool
	sum     hash.Hash
	entered map[string]bool
	count   int
}

func (w *folderWalk) add(top string) error {
	if w.entered[top] {
		return nil
	}
	w.entered[top] = true
	return filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
		switch skipped := path != top && w.skip(path); {
		case skipped && entry.IsDir():
			return fs.SkipDir
		case skipped:
			return nil
		case err != nil || entry.IsDir():
			return err
		}
		if w.count++; w.count > MaxFolderFiles {
			return fmt.Errorf("%s holds over %d files", top, MaxFolderFiles)
		}
		if entry.Type()&fs.ModeSymlink != 0 {
			return w.addLink(path)
		}
		digest, err := w.File(path)
		fmt.Fprintf(w.sum, "%q %s\n", path, digest)
		return err
	})
}

func (w *folderWalk) addLink(path string) error {
	target, _ := filepath.EvalSymlinks(path) // "" while it leads nowhere
	fmt.Fprintf(w.sum, "%q -> %q\n", path, target)
	if Within(w.root, target) {
		return w.add(target)
	}
	return nil
}

// Within reports whether an absolute path is the folder dir or lies below it.
func Within(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}
