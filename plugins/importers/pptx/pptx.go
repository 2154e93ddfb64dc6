// Package pptx is the importer of PowerPoint presentations. Each slide becomes a
// section, with its speaker notes and comments.
package pptx

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/okfwiki/okfwiki/pipeline/ooxml"
	"github.com/okfwiki/okfwiki/pipeline/stage"
	"github.com/okfwiki/okfwiki/plugins/internal/importing"
	"github.com/okfwiki/okfwiki/plugins/internal/markdown"
	"github.com/okfwiki/okfwiki/plugins/internal/office"
)

const maxSlides = 10_000

// Importer returns the pptx importer.
func Importer() stage.Importer[stage.NoOptions] {
	return stage.Importer[stage.NoOptions]{
		Name: "pptx", Extensions: []string{".pptx", ".pptm", ".ppsx", ".ppsm", ".potx"},
		New: func(stage.NoOptions) (stage.ImportFunc, error) { return convert, nil },
	}
}

type deck struct {
	*office.Document
	templates map[string]template // by part
	authors   map[string]string   // of comments, by id
	blocks    []office.Block
	slides    int
	// hasText is false while all that there is to read is the numbers of slides.
	hasText, startsUntitled bool
}

func convert(ctx context.Context, source *stage.Source) (stage.Import, error) {
	file, err := office.Open(ctx, source, ".pptx")
	if err != nil {
		return stage.Import{}, err
	}
	main := file.Main()
	relations := file.Relations(main)
	d := &deck{Document: file, templates: map[string]template{}, authors: readAuthors(file.Package, relations)}
	root := file.Each(main, "sldIdLst", func(entry *ooxml.Node) { d.slide(relations.Part(entry.Ref("id"))) })
	if root != nil && root.Name != "presentation" {
		file.Fail(file.Damaged("it is an Office file, but not a presentation"))
	} else if !d.hasText {
		file.Fail(cmp.Or(file.Err(), ooxml.NoText()))
	}
	title := ""
	if d.startsUntitled {
		title = cmp.Or(file.StatedTitle(), importing.Name(source))
	}
	return file.Import(title, d.blocks)
}

func (d *deck) slide(part string) {
	if d.slides++; d.slides > maxSlides {
		d.Fail(ooxml.TooLarge("it has over %d slides", maxSlides))
	}
	root := d.XML(part)
	if root == nil {
		d.LeaveOut("slides that are missing from the file", "open it and save a copy")
		return
	} else if root.Attr("show") != "" && !root.Is("show") {
		d.LeaveOut("hidden slides", "unhide those that belong in the wiki")
		return
	}
	relations := d.Relations(part)
	p := page{deck: d, relations: relations, template: d.template(relations.OfKind("slideLayout"), "slideMaster")}
	body := p.shapes(root.Child("cSld", "spTree"))
	body = slices.Concat(body, d.notes(relations.OfKind("notesSlide")), d.comments(relations.OfKind("comments")))
	d.hasText = d.hasText || p.title != nil || slices.ContainsFunc(body, office.Block.HasText)
	heading := office.Block{Kind: office.Heading, Level: 1, Runs: p.title}
	switch isFirst := len(d.blocks) == 0; {
	case p.title == nil && len(body) == 0:
		return
	case p.title == nil:
		heading.Runs, d.startsUntitled = d.Text("Slide "+strconv.Itoa(d.slides)), d.startsUntitled || isFirst
	case isFirst:
		heading.Kind, heading.Level = office.Title, 0
	}
	d.blocks = append(append(d.blocks, heading), body...)
}

func (d *deck) notes(part string) []office.Block {
	root := d.XML(part)
	if root == nil {
		return nil
	}
	p := page{deck: d, relations: d.Relations(part), isNotes: true}
	blocks := p.shapes(root.Child("cSld", "spTree"))
	if len(blocks) == 0 {
		return nil
	}
	return append([]office.Block{{Kind: office.Heading, Level: 2, Runs: d.Text("Speaker notes")}}, blocks...)
}

// readAuthors reads those of both the older comments and the threaded ones.
func readAuthors(file *ooxml.Package, relations *ooxml.Relations) map[string]string {
	authors := map[string]string{}
	for _, kind := range []string{"commentAuthors", "authors"} {
		for author := range file.XML(relations.OfKind(kind)).Children() {
			authors[author.Attr("id")] = author.Attr("name")
		}
	}
	return authors
}

func (d *deck) comments(part string) (blocks []office.Block) {
	for thread := range d.XML(part).All("cm") {
		for _, comment := range slices.AppendSeq([]*ooxml.Node{thread}, thread.Child("replyLst").All("reply")) {
			if text := cmp.Or(comment.Child("text").Text(), comment.Child("txBody").Words()); text != "" {
				runs := d.Append(d.Text(office.Remark(d.authors[comment.Attr("authorId")])), markdown.Text(text))
				blocks = append(blocks, office.Block{Kind: office.Quote, Runs: runs})
			}
		}
	}
	return blocks
}
