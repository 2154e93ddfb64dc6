// Package tokens keeps the named bearer tokens that let people use a shared server.
// Only their digests are stored, and never in the wiki, which gets cloned.
package tokens

import (
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"strings"
	"unicode"
)

// Variable is the environment variable that holds tokens.
const Variable = "OKFWIKI_TOKENS"

const (
	minSecretLength = 24
	maxNameBytes    = 64
)

// A Token is what is known of a secret.
type Token struct {
	Name     string `json:"name"`
	ReadOnly bool   `json:"read_only"`
	SHA256   string `json:"sha256"`
}

func digest(secret string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(secret))) }

// Find returns the token of a secret, in a time that tells nothing of the others.
func Find(all []Token, secret string) (token Token, found bool) {
	presented := []byte(digest(secret))
	for _, t := range all {
		if subtle.ConstantTimeCompare(presented, []byte(t.SHA256)) == 1 {
			token, found = t, true
		}
	}
	return token, found && len(secret) >= minSecretLength
}

// CheckName refuses a name that would not be safe in a finding, a commit or a log.
func CheckName(name string) error {
	unfit := func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) && !strings.ContainsRune(" .-_@'", r)
	}
	if name == "" || len(name) > maxNameBytes || name != strings.TrimSpace(name) || strings.ContainsFunc(name, unfit) {
		return fmt.Errorf("a token's name is 1 to %d bytes of letters, digits, inner spaces and . - _ @ '", maxNameBytes)
	}
	return nil
}

// Parse reads the value of [Variable]. Its errors quote none of it, since any part
// of a malformed entry may be a secret.
func Parse(list string) (all []Token, err error) {
	if list == "" {
		return nil, nil
	}
	for i, entry := range strings.Split(list, ",") {
		entry, readOnly := strings.CutSuffix(strings.TrimSpace(entry), ":read-only")
		name, secret, named := strings.Cut(entry, ":")
		_, repeated := Find(all, secret)
		switch {
		case !named || strings.ContainsFunc(secret, func(r rune) bool { return r <= ' ' || r > '~' || r == ':' }):
			err = errors.New("write NAME:TOKEN or NAME:TOKEN:read-only, with commas between entries")
		case len(secret) < minSecretLength:
			err = fmt.Errorf("the token is too short; use at least %d random characters, as from `openssl rand -hex 16`", minSecretLength)
		case repeated:
			err = errors.New("an earlier entry has the same token; give each name its own")
		default:
			err = CheckName(name)
		}
		if err != nil {
			return nil, fmt.Errorf("entry %d of %s: %w", i+1, Variable, err)
		}
		all = append(all, Token{name, readOnly, digest(secret)})
	}
	return all, nil
}
