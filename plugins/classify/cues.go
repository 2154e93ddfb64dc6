package classify

import (
	_ "embed"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

//go:embed taxonomy.yaml
var defaultCues string

// cues are the default types, with the phrases that point to each.
// taxonomy.yaml explains the numbers.
type cues struct {
	types   []class
	classes int // how many types and subtypes there are
	phrases phrase
	places  struct{ title, path, headings, opening float64 }
	ceiling float64
	minimum float64
}

// A class is a type or a subtype.
type class struct {
	name     string
	index    int // of its score
	subtypes []class
}

// A phrase is a node in the tree of cues, whose edges are words.
type phrase struct {
	next  map[string]*phrase
	votes []vote // none unless a cue ends here
	text  string // of that cue
}

type vote struct {
	class  int
	weight float64
}

func parseCues(text string) (*cues, error) {
	fields, err := okf.ParseYAML(text)
	if err != nil {
		return nil, fmt.Errorf("taxonomy: %w", err)
	}
	var p cuesParser
	places := fields.Get("places").Fields
	p.places.title = p.number("places.title", places.Text("title"))
	p.places.path = p.number("places.path", places.Text("path"))
	p.places.headings = p.number("places.headings", places.Text("headings"))
	p.places.opening = p.number("places.opening", places.Text("opening"))
	p.ceiling = p.number("cap", fields.Text("cap"))
	p.minimum = p.number("minimum", fields.Text("minimum"))
	if p.types = p.parseClasses(fields.Get("types").Fields); len(p.types) == 0 {
		return nil, errors.New("taxonomy: `types` is empty")
	}
	return &p.cues, p.err
}

type cuesParser struct {
	cues
	err error
}

func (p *cuesParser) number(what, text string) float64 {
	n, err := strconv.ParseFloat(text, 64)
	if err != nil || n <= 0 {
		p.err = errors.Join(p.err, fmt.Errorf("taxonomy: %s is %q, not a positive number", what, text))
	}
	return n
}

func (p *cuesParser) parseClasses(fields okf.Fields) []class {
	var classes []class
	for _, field := range fields {
		index := p.classes
		p.classes++
		for _, group := range field.Value.Fields.Get("cues").Fields {
			weight := p.number("a weight of "+field.Key, group.Key)
			for _, cue := range group.Value.Strings() {
				p.phrases.add(cue, vote{index, weight})
			}
		}
		classes = append(classes, class{field.Key, index, p.parseClasses(field.Value.Fields.Get("subtypes").Fields)})
	}
	return classes
}

func (p *phrase) add(cue string, v vote) {
	for word := range words(cue) {
		if p.next == nil {
			p.next = map[string]*phrase{}
		}
		if p.next[string(word)] == nil {
			p.next[string(word)] = &phrase{}
		}
		p = p.next[string(word)]
	}
	p.votes, p.text = append(p.votes, v), cue
}

func (c *cues) subtypesOf(name string) []class {
	for _, class := range c.types {
		if strings.EqualFold(class.name, name) {
			return class.subtypes
		}
	}
	return nil
}
