package tokens

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"github.com/okfwiki/okfwiki/server/internal/trust"
)

// A File is the path of a list of tokens.
type File string

// Locate returns the named file, or else the root's in the user's config folder.
func Locate(root, named string) (File, error) {
	if named == "" {
		dir, err := os.UserConfigDir()
		if err != nil {
			return "", fmt.Errorf("there is no folder to keep tokens in (%w); name a file with --tokens", err)
		}
		named = filepath.Join(dir, "okfwiki", "tokens", trust.FileName(root))
	}
	path, err := filepath.Abs(named)
	if dir, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil { // as the root is given
		path = filepath.Join(dir, filepath.Base(path))
	}
	if err == nil && trust.Within(root, path) {
		return "", fmt.Errorf("tokens cannot be kept in %s, which is part of the wiki; name a file outside it with --tokens", path)
	}
	return File(path), err
}

type contents struct {
	Tokens []Token `json:"tokens"`
}

func (f File) decode(text []byte) ([]Token, error) {
	var c contents
	err := json.Unmarshal(text, &c)
	for _, t := range c.Tokens {
		err = errors.Join(err, CheckName(t.Name))
	}
	if err != nil {
		return nil, fmt.Errorf("%s is not a file of tokens (%w); mend it, or delete it and add them again", f, err)
	}
	return c.Tokens, nil
}

// List returns the tokens. A missing file has none.
func (f File) List() ([]Token, error) {
	text, err := os.ReadFile(string(f))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return f.decode(text)
}

// Add makes a token and returns its secret, which is kept nowhere.
func (f File) Add(name string, readOnly bool) (secret string, err error) {
	secret = "okf_" + rand.Text()
	return secret, f.update(func(all []Token) ([]Token, error) {
		if slices.ContainsFunc(all, called(name)) {
			return nil, fmt.Errorf("%q has a token already; remove it first, or choose another name", name)
		}
		return append(all, Token{name, readOnly, digest(secret)}), CheckName(name)
	})
}

// Remove deletes a token. The file stays when it is empty, so that tokens stay in force.
func (f File) Remove(name string) error {
	if _, err := os.Stat(string(f)); err != nil {
		return fmt.Errorf("there is no token to remove: %w", err)
	}
	return f.update(func(all []Token) ([]Token, error) {
		if !slices.ContainsFunc(all, called(name)) {
			return nil, fmt.Errorf("no token is called %q; `okfwiki token list` shows the names", name)
		}
		return slices.DeleteFunc(all, called(name)), nil
	})
}

func called(name string) func(Token) bool { return func(t Token) bool { return t.Name == name } }

// update holds a lock, or an addition could bring back a token that is being removed.
func (f File) update(change func([]Token) ([]Token, error)) error {
	if err := os.MkdirAll(filepath.Dir(string(f)), 0o700); err != nil {
		return err
	}
	lock := flock.New(string(f) + ".lock")
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	all, err := f.List()
	if err == nil {
		all, err = change(all)
	}
	if err != nil {
		return err
	}
	text, err := json.MarshalIndent(contents{all}, "", "  ")
	if err != nil {
		return err
	}
	return f.replace(append(text, '\n'))
}

func (f File) replace(text []byte) error {
	draft, err := os.OpenFile(string(f)+".new", os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = draft.Write(text)
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), string(f))
}
