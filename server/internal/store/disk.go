package store

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"runtime"
	"syscall"

	"golang.org/x/sync/errgroup"
)

// Beyond this many files, one flush of the file system beats one for each:
// 10,000 files took 1 s against 4 s.
const maxSeparateSyncs = 24

// disk is every operation that writes.
type disk struct{ *Reader }

// do runs one operation on a file, given the file's folder and base name.
func (d disk) do(operation, name string, run func(folder *os.Root, base string) error) error {
	if fault := d.store.Fault; fault != nil {
		if err := fault(operation, name); err != nil {
			return fileError(name, err)
		}
	}
	folder, err := d.folder(path.Dir(name))
	if err != nil {
		return err
	}
	return fileError(name, run(folder, path.Base(name)))
}

// makeFolder makes a folder and its parents, and returns those that were new,
// outermost first.
func (d disk) makeFolder(name string) (made []string, err error) {
	if _, err := d.folder(name); !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if made, err = d.makeFolder(path.Dir(name)); err != nil {
		return made, err
	}
	err = d.do("mkdir", name, func(folder *os.Root, base string) error { return folder.Mkdir(base, 0o777) })
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return made, err
	}
	return append(made, name), nil
}

// create writes a new file with the permissions of like, if that is not nil. On
// failure it leaves nothing.
func (d disk) create(name string, like fs.FileInfo, texts ...string) (written fs.FileInfo, err error) {
	err = d.do("create", name, func(folder *os.Root, base string) error {
		mode := fs.FileMode(0o666)
		if like != nil {
			mode = like.Mode().Perm()
		}
		file, err := folder.OpenFile(base, os.O_WRONLY|os.O_CREATE|os.O_EXCL|syscall.O_NONBLOCK, mode)
		if err != nil {
			return err
		}
		if like != nil {
			_ = file.Chmod(mode) // past the umask; not every file system has modes
		}
		for i := 0; i < len(texts) && err == nil; i++ {
			err = d.write(file, name, texts[i])
		}
		if err == nil {
			written, err = file.Stat()
		}
		if err = errors.Join(err, file.Close()); err != nil {
			_ = folder.Remove(base)
		}
		return err
	})
	return written, err
}

func (d disk) write(file *os.File, name, text string) error {
	if fault := d.store.Fault; fault != nil {
		if err := fault("write", name); err != nil {
			_, _ = file.WriteString(text[:len(text)/2]) // as a disk that fills up does
			return err
		}
	}
	_, err := file.WriteString(text)
	return err
}

// update opens an existing file for writing.
func (d disk) update(operation, name string, flag int, run func(*os.File) error) error {
	if _, _, err := d.regular(name); err != nil {
		return err
	}
	return d.do(operation, name, func(folder *os.Root, base string) error {
		file, err := folder.OpenFile(base, os.O_WRONLY|flag, 0)
		if err != nil {
			return err
		}
		return errors.Join(run(file), file.Close())
	})
}

// rename gives a sibling of the file the file's name.
func (d disk) rename(sibling, name string) error {
	return d.do("rename", name, func(folder *os.Root, base string) error { return folder.Rename(path.Base(sibling), base) })
}

// remove succeeds if the file is gone already.
func (d disk) remove(name string) error {
	if err := d.do("remove", name, (*os.Root).Remove); !IsMissing(err) {
		return err
	}
	return nil
}

// replace writes one file whole, outside any commit. The caller holds the lock,
// so one temporary name will do, and a leftover is swept by the next use.
func (d disk) replace(name, text string) error {
	temporary := replacement(name)
	_, like, _ := d.lstat(name)
	if err := d.remove(temporary); err != nil {
		return err
	}
	_, err := d.create(temporary, like, text)
	if err == nil {
		err = d.sync([]string{temporary})
	}
	if err == nil {
		err = d.rename(temporary, name)
	}
	if err != nil {
		_ = d.remove(temporary)
		return renamed(err, name)
	}
	return nil
}

func replacement(name string) string { return path.Join(path.Dir(name), ".okfwiki.tmp") }

// renamed blames the file that a user knows, and not its temporary sibling.
func renamed(err error, name string) error {
	if named, ok := errors.AsType[*FileError](err); ok && path.Ext(named.Path) == ".tmp" {
		return &FileError{name, named.Err}
	}
	return err
}

// sync makes files and folders durable.
func (d disk) sync(names []string) error {
	flush := (*os.File).Sync
	if len(names) > maxSeparateSyncs && canSyncFileSystem {
		names, flush = onePerTopFolder(names), syncFileSystem
	}
	// Side by side, the syncs share one commit of the file system's journal.
	var group errgroup.Group
	group.SetLimit(maxSeparateSyncs)
	for _, name := range names {
		err := d.do("sync", name, func(folder *os.Root, base string) error {
			file, err := openToSync(folder, base)
			if file != nil {
				group.Go(func() error { return fileError(name, errors.Join(flush(file), file.Close())) })
			}
			return err
		})
		if err != nil {
			return errors.Join(err, group.Wait())
		}
	}
	return group.Wait()
}

// openToSync returns no file for a folder on Windows, which cannot sync one.
func openToSync(folder *os.Root, base string) (*os.File, error) {
	if runtime.GOOS != "windows" {
		return folder.Open(base)
	}
	if file, err := folder.Lstat(base); err != nil || file.IsDir() {
		return nil, err
	}
	return folder.OpenFile(base, os.O_WRONLY, 0)
}

// onePerTopFolder allows for wiki/ or raw/ being a mount of its own.
func onePerTopFolder(names []string) []string {
	var chosen []string
	seen := map[string]bool{}
	for _, name := range names {
		top := name
		for path.Dir(top) != "." {
			top = path.Dir(top)
		}
		if top == name {
			top = "."
		}
		if !seen[top] {
			seen[top], chosen = true, append(chosen, name)
		}
	}
	return chosen
}
