package stage

import "github.com/okfwiki/okfwiki/pipeline/okf"

// Only returns the document as a stage that needs the given parts receives it.
func (d Document) Only(needs Parts) Document {
	d.Frontmatter = ifAny(needs&Frontmatter, d.Frontmatter)
	d.Opening = okf.Truncate(ifAny(needs&Opening, d.Body), OpeningBytes)
	d.Body = ifAny(needs&Body, d.Body)
	d.Outline = okf.Outline{
		Headings: ifAny(needs&Headings, d.Outline.Headings),
		Bullets:  ifAny(needs&Bullets, d.Outline.Bullets),
		Tables:   ifAny(needs&Tables, d.Outline.Tables),
		Fences:   ifAny(needs&Fences, d.Outline.Fences),
	}
	d.Previous = ifAny(needs&Previous, d.Previous)
	return d
}

// ifAny returns the value, or its type's zero if there are no parts.
func ifAny[T any](parts Parts, value T) (zero T) {
	if parts == 0 {
		return zero
	}
	return value
}
