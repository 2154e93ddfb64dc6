// Package charset turns a file's bytes into text. It never guesses, because a
// wrong guess garbles a document without anyone being told.
package charset

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// An Encoding is used for text with no byte order mark. The zero Encoding is
// strict UTF-8.
type Encoding struct {
	Name     string
	encoding encoding.Encoding
}

// Named returns the encoding with a name such as "windows-1252". "" is UTF-8.
func Named(name string) (Encoding, error) {
	if name == "" {
		return Encoding{}, nil
	}
	found, err := htmlindex.Get(name)
	if err != nil {
		return Encoding{}, fmt.Errorf("unknown encoding %q; use a name such as utf-8, windows-1252, shift_jis or gbk", name)
	}
	if found == unicode.UTF8 {
		return Encoding{}, nil
	}
	return Encoding{name, found}, nil
}

// Decode returns the text, without a byte order mark.
func (e Encoding) Decode(bytes string) (string, error) {
	var decoder transform.Transformer = transform.Nop
	if e.encoding != nil {
		decoder = e.encoding.NewDecoder()
	}
	text, _, err := transform.String(unicode.BOMOverride(decoder), bytes)
	switch {
	case err != nil:
		return "", err
	case strings.IndexByte(text, 0) >= 0:
		return "", errors.New("holds NUL bytes, so it is not text, or is UTF-16 with no byte order mark")
	case !utf8.ValidString(text):
		line := slices.IndexFunc(strings.Split(text, "\n"), func(line string) bool { return !utf8.ValidString(line) })
		return "", fmt.Errorf("is not valid UTF-8 on line %d", line+1)
	}
	return text, nil
}

// CodeUndecodable is the code of a file that is not text in the encoding.
const CodeUndecodable = "undecodable"

// DecodeFile is [Encoding.Decode] for a source, whose failure is an [okf.Diagnostic].
func (e Encoding) DecodeFile(bytes string) (string, error) {
	text, err := e.Decode(bytes)
	if err != nil {
		return "", okf.Diagnostic{
			Code: CodeUndecodable, Message: "the file " + err.Error(),
			Remedy: "save it as UTF-8, or ingest that file alone with --encoding and the name of its encoding, such as windows-1252, shift_jis or gbk",
		}
	}
	return text, nil
}
