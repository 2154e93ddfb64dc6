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
var defaultTaxonomy string

// A taxonomy is the types to choose from, with the cues that point to each.
// taxonomy.yaml explains the numbers.
type taxonomy struct {
	types   []class
	classes int // how many types and subtypes there are
	cues    phrase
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
}

type vote struct {
	class  int
	weight float64
}

func parseTaxonomy(text string) (*taxonomy, error) {
	fields, err := okf.ParseYAML(text)
	if err != nil {
		return nil, fmt.Errorf("taxonomy: %w", err)
	}
	var p taxonomyParser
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
	return &p.taxonomy, p.err
}

type taxonomyParser struct {
	taxonomy
	err error
}

func (p *taxonomyParser) number(what, text string) float64 {
	n, err := strconv.ParseFloat(text, 64)
	if err != nil || n <= 0 {
		p.err = errors.Join(p.err, fmt.Errorf("taxonomy: %s is %q, not a positive number", what, text))
	}
	return n
}

func (p *taxonomyParser) parseClasses(fields okf.Fields) []class {
	var classes []class
	for _, field := range fields {
		index := p.classes
		p.classes++
		for _, group := range field.Value.Fields.Get("cues").Fields {
			weight := p.number("a weight of "+field.Key, group.Key)
			for _, cue := range group.Value.Strings() {
				p.cues.add(cue, vote{index, weight})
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
	p.votes = append(p.votes, v)
}

// subtypesOf returns the subtypes of the first named type that has any.
func (t *taxonomy) subtypesOf(names []string) []class {
	for _, name := range names {
		for _, class := range t.types {
			if len(class.subtypes) > 0 && strings.EqualFold(class.name, name) {
				return class.subtypes
			}
		}
	}
	return nil
}
