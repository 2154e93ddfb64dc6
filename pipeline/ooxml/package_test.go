package ooxml

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"strings"
	"testing"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/ooxml/ooxmltest"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

func readMain(ctx context.Context, file string) (*Node, error) {
	p, err := Open(ctx, &stage.Source{Content: strings.NewReader(file)}, ".docx")
	if err != nil {
		return nil, err
	}
	root := p.XML(p.Main())
	return root, p.Err()
}

func fileOf(t *testing.T, xml string) string {
	t.Helper()
	return ooxmltest.File(t, "/Main%20Part.xml", ooxmltest.Parts{"main part.xml": xml})
}

// stating changes the size that a file states for its last entry.
func stating(file string, size uint32) string {
	const sizeOffset = 24
	changed := []byte(file)
	binary.LittleEndian.PutUint32(changed[strings.LastIndex(file, entrySignature)+sizeOffset:], size)
	return string(changed)
}

func TestBadFilesAreRefusedWithARemedy(t *testing.T) {
	good := fileOf(t, "<a>"+strings.Repeat("text ", 1000)+"</a>")
	for name, c := range map[string]struct{ file, code string }{
		"empty":              {"", "no-text"},
		"not a zip":          {"plain text", "damaged"},
		"cut short":          {good[:len(good)/2], "damaged"},
		"another zip":        {ooxmltest.File(t, "missing.xml", nil), "damaged"},
		"password":           {oleSignature + "E\x00n\x00c\x00r\x00y\x00p\x00t\x00e\x00d\x00P\x00a\x00c\x00k\x00a\x00g\x00e\x00", "encrypted"},
		"old format":         {oleSignature + "W\x00o\x00r\x00d\x00", "old-format"},
		"unclosed XML":       {fileOf(t, "<a><b>"), "damaged"},
		"crossed XML":        {fileOf(t, "<a><b></a></b>"), "damaged"},
		"no XML":             {fileOf(t, "text"), "damaged"},
		"deep XML":           {fileOf(t, strings.Repeat("<a>", maxNesting+1)), "too-large"},
		"many attributes":    {fileOf(t, "<a"+strings.Repeat(` b=""`, maxAttributes+1)+"/>"), "too-large"},
		"many entries":       {strings.Repeat(entrySignature, maxEntries+1), "too-large"},
		"large part":         {stating(good, maxPartMiB<<20+1), "too-large"},
		"large in all":       {stating(good, maxUnpackedMiB<<20), "too-large"},
		"larger than stated": {stating(good, 10), "damaged"},
	} {
		var problem okf.Diagnostic
		if _, err := readMain(t.Context(), c.file); !errors.As(err, &problem) || problem.Code != c.code || problem.Remedy == "" {
			t.Errorf("%s: got %v (%s), want %s", name, err, problem.Code, c.code)
		}
	}
}

func TestText(t *testing.T) {
	for xml, want := range map[string]string{
		"\uFEFF<?xml version='1.0'?>\n<x:a><x:t>&lt;&#233;&amp;amp;<!-- no --><![CDATA[&lt;]]></x:t></x:a>":                   "<é&amp;&lt;",
		"\xFF\xFE<\x00a\x00>\x00<\x00t\x00>\x00\xE9\x00<\x00/\x00t\x00>\x00<\x00/\x00a\x00>\x00":                              "é",
		`<!DOCTYPE a [<!ENTITY own "expanded">]><a><t>&own;</t></a>`:                                                          "&own;",
		`<a><AlternateContent><Choice><t>a</t><t>b</t></Choice><Fallback><t>ab</t></Fallback></AlternateContent><t>c</t></a>`: "abc",
	} {
		if root, err := readMain(t.Context(), fileOf(t, xml)); err != nil || root.Words() != want {
			t.Errorf("%q: got %q, %v; want %q", xml, root.Words(), err, want)
		}
	}
}

func TestVisitedNodesAreNotHeld(t *testing.T) {
	const room, children = 100, 1000
	file := fileOf(t, "<a><body>"+strings.Repeat("<p/>", children)+"</body></a>")
	p, err := Open(t.Context(), &stage.Source{Content: strings.NewReader(file)}, ".docx")
	if err != nil {
		t.Fatal(err)
	}
	visits := 0
	p.nodes = maxNodes - room
	if p.Each(p.Main(), "body", func(*Node) { visits++ }); p.Err() != nil || visits != children {
		t.Errorf("visited %d: %v", visits, p.Err())
	}
	if p.XML(p.Main()) != nil || !strings.Contains(cmp.Or(p.Err(), errors.ErrUnsupported).Error(), "XML elements") {
		t.Errorf("holding them all gave %v", p.Err())
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := readMain(ctx, fileOf(t, "<a/>")); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
