// Package archive is the importer of zip files. It only unpacks: the host gives
// each file to the importer for its extension, a team's own included.
package archive

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/okfwiki/okfwiki/pipeline/charset"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

// The limits of one archive. They are within what the host takes from an importer.
const (
	maxEntries     = 40_000
	maxUnpackedMiB = 250
	maxEntryMiB    = 38
)

const encryptedFlag = 0x1

// Options are the importer's settings in okfwiki.yaml.
type Options struct {
	Encoding string `json:"encoding,omitempty" jsonschema:"That of names which are not UTF-8. The default is the wiki's encoding, or else code page 437, as the zip format says"`
}

// Importer returns the zip importer.
func Importer() stage.Importer[Options] {
	return stage.Importer[Options]{Name: "zip", Extensions: []string{".zip"}, New: func(options Options) (stage.ImportFunc, error) {
		names, err := charset.Named(options.Encoding)
		return unpacker{names}.unpack, err
	}}
}

type unpacker struct{ names charset.Encoding }

func (u unpacker) unpack(ctx context.Context, source *stage.Source) (imported stage.Import, err error) {
	content, err := source.ReadAll()
	if err != nil {
		return imported, err
	}
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // such entries are left out below
		return imported, okf.Diagnostic{Code: "damaged", Message: "it is not a zip archive, or is cut short", Remedy: "download or export it again"}
	}
	if err := admit(archive.File); err != nil {
		return imported, err
	}
	taken := map[string]bool{}
	for _, entry := range archive.File {
		name := u.nameOf(entry)
		if ctx.Err() != nil || entry.Mode().IsDir() || strings.HasSuffix(entry.Name, `\`) {
			continue
		}
		data, err := read(entry, name, taken[name])
		if err != nil {
			imported.Diagnostics = append(imported.Diagnostics, okf.Diagnostic{
				Severity: okf.SeverityWarning, Code: "entry-left-out", Message: fmt.Sprintf("%q was left out: %v", name, err),
				Remedy: "put that file in raw/ by itself",
			})
			continue
		}
		taken[name], imported.Files = true, append(imported.Files, stage.Asset{Name: name, Data: data})
	}
	return imported, ctx.Err()
}

// admit goes by the sizes that the archive states. Package zip refuses to read past them.
func admit(entries []*zip.File) error {
	tooLarge := okf.Diagnostic{Code: "too-large", Remedy: "unpack it into raw/"}
	if len(entries) > maxEntries {
		tooLarge.Message = fmt.Sprintf("it has %d entries, and the limit is %d", len(entries), maxEntries)
		return tooLarge
	}
	room := uint64(maxUnpackedMiB << 20)
	for _, entry := range entries {
		if entry.Flags&encryptedFlag != 0 {
			return okf.Diagnostic{Code: "encrypted", Message: "it needs a password", Remedy: "unpack it into raw/"}
		} else if entry.UncompressedSize64 > room {
			tooLarge.Message = fmt.Sprintf("it unpacks to over %d MiB", maxUnpackedMiB)
			return tooLarge
		}
		room -= entry.UncompressedSize64
	}
	return nil
}

// nameOf takes backslashes as Windows tools mean them, and a path from the top,
// as Dropbox writes it, as one within the archive.
func (u unpacker) nameOf(entry *zip.File) string {
	name := entry.Name
	if !utf8.ValidString(name) {
		var err error
		if name, err = u.names.Decode(entry.Name); err != nil {
			name, _ = charmap.CodePage437.NewDecoder().String(entry.Name) // every byte is a character
		}
	}
	return path.Clean(strings.TrimLeft(strings.ReplaceAll(name, `\`, "/"), "/"))
}

func read(entry *zip.File, name string, isTaken bool) ([]byte, error) {
	switch {
	case !fs.ValidPath(name) || name == "." || strings.ContainsRune(name, 0):
		return nil, errors.New("its path leads out of the archive")
	case !entry.Mode().IsRegular():
		return nil, errors.New("it is a link or a special file")
	case entry.UncompressedSize64 > maxEntryMiB<<20:
		return nil, fmt.Errorf("it is over %d MiB", maxEntryMiB)
	case isTaken:
		return nil, errors.New("an earlier entry has the same name")
	}
	content, err := entry.Open()
	if err != nil {
		return nil, err
	}
	defer content.Close()
	data := bytes.NewBuffer(make([]byte, 0, entry.UncompressedSize64+bytes.MinRead))
	_, err = io.Copy(data, content)
	return data.Bytes(), err
}
