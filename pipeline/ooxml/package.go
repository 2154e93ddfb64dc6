// Package ooxml reads what Word, PowerPoint and Excel files have in common: the
// zip of XML parts, within limits.
package ooxml

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

const (
	maxEntries = 40_000
	// Only what is read counts, so a deck's videos do not.
	maxUnpackedMiB = 512
	// maxPartMiB is for a part that is held whole.
	maxPartMiB = 128
)

const (
	oleSignature   = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"
	entrySignature = "PK\x01\x02"
	encryptedFlag  = 0x1
)

// A Package is an open Office file. It is for one goroutine.
//
// Methods that return no error record the first one for [Package.Err], and from
// then on find nothing.
type Package struct {
	ctx       context.Context
	format    string
	entries   map[string]*zip.File
	room      uint64 // for unpacked bytes
	nodes     int    // held now
	relations map[string]*Relations
	err       error
}

// Open reads a file's list of parts. The format, such as ".docx", is for
// messages. Faults of the file are [okf.Diagnostic] errors.
func Open(ctx context.Context, source *stage.Source, format string) (*Package, error) {
	content, err := source.ReadAll()
	if err != nil {
		return nil, err
	}
	p := &Package{ctx: ctx, format: format, entries: map[string]*zip.File{}, room: maxUnpackedMiB << 20, relations: map[string]*Relations{}}
	switch {
	case len(content) == 0:
		return nil, NoText()
	case bytes.HasPrefix(content, []byte(oleSignature)):
		return nil, p.oleProblem(content)
	case bytes.Count(content, []byte(entrySignature)) > maxEntries: // before package zip builds them all
		return nil, TooLarge("it has over %d parts", maxEntries)
	}
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // names are only looked up
		return nil, p.Damaged("it is not a %s file, or is cut short", format)
	}
	for _, entry := range archive.File {
		if entry.Flags&encryptedFlag != 0 {
			return nil, encrypted()
		}
		p.entries[partKey(entry.Name)] = entry
	}
	return p, nil
}

// oleProblem tells apart the two kinds of file that use Office's older container.
func (p *Package) oleProblem(content []byte) error {
	streamName := strings.Join(strings.Split("EncryptedPackage", ""), "\x00") // in UTF-16
	if bytes.Contains(content, []byte(streamName)) {
		return encrypted()
	}
	return okf.Diagnostic{
		Code: "old-format", Message: fmt.Sprintf("it is an Office 97-2003 file, such as a %s, under a newer name", strings.TrimSuffix(p.format, "x")),
		Remedy: "open it and save it as " + p.format,
	}
}

// partKey evens out the ways in which producers spell one part's name.
func partKey(name string) string {
	if decoded, err := url.PathUnescape(name); err == nil {
		name = decoded
	}
	return strings.ToLower(strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "/"))
}

// Has reports whether there is a part of that name.
func (p *Package) Has(part string) bool { return p.entries[partKey(part)] != nil }

// Stream opens a part, and counts its stated size against the limit. Package zip
// refuses to read past that size.
func (p *Package) Stream(part string) (io.ReadCloser, error) {
	entry := p.entries[partKey(part)]
	if entry == nil {
		return nil, p.Damaged("its part %q is missing", part)
	} else if entry.UncompressedSize64 > p.room {
		return nil, TooLarge("it unpacks to over %d MiB", maxUnpackedMiB)
	}
	p.room -= entry.UncompressedSize64
	content, err := entry.Open()
	if err != nil {
		return nil, p.unreadable(part, err)
	}
	return content, nil
}

// Size returns the stated size of a part that is there.
func (p *Package) Size(part string) uint64 { return p.entries[partKey(part)].UncompressedSize64 }

// Read returns a whole part.
func (p *Package) Read(part string) ([]byte, error) {
	content, err := p.Stream(part)
	if err != nil {
		return nil, err
	}
	defer content.Close()
	if p.Size(part) > maxPartMiB<<20 {
		return nil, TooLarge("its part %q unpacks to over %d MiB", part, maxPartMiB)
	}
	data := bytes.NewBuffer(make([]byte, 0, p.Size(part)+bytes.MinRead))
	if _, err := data.ReadFrom(content); err != nil {
		return nil, p.unreadable(part, err)
	}
	return data.Bytes(), nil
}

// Fail records an error, unless there is one already.
func (p *Package) Fail(err error) {
	if p.err == nil {
		p.err = err
	}
}

// Err returns the first error recorded, or else the context's.
func (p *Package) Err() error {
	p.Fail(p.ctx.Err())
	return p.err
}

// Damaged returns the error for a file that cannot be made out.
func (p *Package) Damaged(format string, values ...any) error {
	return okf.Diagnostic{Code: "damaged", Message: fmt.Sprintf(format, values...), Remedy: "download it again, or open it and save a copy as " + p.format}
}

func (p *Package) unreadable(part string, cause error) error {
	return p.Damaged("its part %q cannot be read (%v)", part, cause)
}

// TooLarge returns the error for a file that is past a limit.
func TooLarge(format string, values ...any) error {
	return okf.Diagnostic{Code: "too-large", Message: fmt.Sprintf(format, values...), Remedy: "split it into smaller files"}
}

// NoText returns the error for a file with nothing to read.
func NoText() error {
	return okf.Diagnostic{Code: "no-text", Message: "it has no text", Remedy: "remove it, or if its words are in pictures, run it through OCR"}
}

func encrypted() error {
	return okf.Diagnostic{Code: "encrypted", Message: "it is protected by a password or by rights management", Remedy: "open it and save a copy without the protection"}
}
