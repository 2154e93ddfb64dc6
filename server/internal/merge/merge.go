package merge

import (
	"slices"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// A Resolution settles a conflict over a body.
type Resolution string

// The resolutions. With none, a conflict is reported and nothing is written.
const (
	Overwrite Resolution = "overwrite" // take the source's body
	Keep      Resolution = "keep"      // settle on the node's
)

// Content is a node, or a proposal for one.
type Content struct {
	Frontmatter okf.Fields
	Body        string
	Widget      string
}

// A Proposal is what the pipeline made of a source.
type Proposal struct {
	Content
	SourceHash string
	Confidence float64
	// Given has keys that came with the request and not from the source. They
	// count as a person's, or the next batch ingest would take them back.
	Given okf.Fields
}

// A Result is a merged node.
type Result struct {
	Content
	// Baseline is to be stored with it.
	Baseline Baseline
	// Conflict means that the body was edited by hand and has changed in the
	// source too. The rest of the result is then to be ignored.
	Conflict bool
	// Overruled names the keys, or "widget", where a person's version was kept
	// although the source has changed.
	Overruled []string
}

// Baseline returns the record of the proposal.
func (p Proposal) Baseline() Baseline {
	b := Baseline{Version: Version, Source: p.SourceHash, Body: HashContent(p.Body), Widget: hashWidget(p.Widget), Guess: p.Confidence}
	for _, field := range p.Frontmatter {
		if _, given := p.Given.Lookup(field.Key); given {
			b.Keys = append(b.Keys, okf.Field{Key: field.Key, Value: okf.Text(chosen)})
		} else if field.Key != okf.KeyID {
			b.Keys = append(b.Keys, okf.Field{Key: field.Key, Value: shadow(field.Value)})
		}
	}
	return b
}

// Merge brings a proposal into a node whose last proposal was base.
func Merge(base Baseline, node Content, proposal Proposal, resolution Resolution) Result {
	held := heldKeys(base, node.Frontmatter, proposal)
	proposal.Frontmatter = withoutKept(proposal.Frontmatter, base.Kept(node.Frontmatter)).Without(held...)
	result := Result{Baseline: proposal.Baseline()}
	for _, key := range held {
		if shadow, found := base.Keys.Lookup(key); found {
			result.Baseline.Keys = result.Baseline.Keys.With(key, shadow)
		}
	}

	result.Frontmatter = mergeFields(base.Keys, node.Frontmatter, proposal.Frontmatter, func(key string, s slot) *okf.Value {
		if _, given := proposal.Given.Lookup(key); given && s.proposed != nil {
			return s.proposed
		}
		if slices.Contains(held, key) {
			return s.current
		}
		if slices.Contains(okf.RecordedKeys(), key) {
			return s.resolveEntries()
		}
		value, overruled := s.resolve()
		if overruled && s.base != nil {
			result.Overruled = append(result.Overruled, key)
		}
		return value
	})

	// A type that a person wrote stays theirs when the pipeline comes to guess it.
	if kind := node.Frontmatter.Get(okf.KeyType); base.Version > 0 && !base.owns(okf.KeyType, kind) &&
		node.Frontmatter.Has(okf.KeyType) && result.Baseline.Confidence(node.Frontmatter) > 0 {
		result.Baseline.Keys = result.Baseline.Keys.With(okf.KeyType, okf.Text(chosen))
	}
	result.Baseline.Guess = result.Baseline.Confidence(result.Frontmatter)

	result.mergeBody(base, node.Body, proposal.Body, resolution)
	result.mergeWidget(base, node.Widget, proposal.Widget)
	return result
}

func (r *Result) mergeBody(base Baseline, current, proposed string, resolution Resolution) {
	switch r.Body = current; {
	case r.Baseline.Body == base.Body:
		r.Baseline.Relinked = base.Relinked
	case r.Baseline.Body == HashContent(current):
	case base.OwnsBody(current) || resolution == Overwrite:
		r.Body = proposed
	default:
		r.Conflict = resolution != Keep
	}
}

func (r *Result) mergeWidget(base Baseline, current, proposed string) {
	switch r.Widget = current; {
	case r.Baseline.Widget == base.Widget, r.Baseline.Widget == hashWidget(current):
	case hashWidget(current) == base.Widget:
		r.Widget = proposed
	default:
		r.Overruled = append(r.Overruled, "widget")
	}
}

// heldKeys are the keys that this merge leaves as they are.
func heldKeys(base Baseline, node okf.Fields, proposal Proposal) []string {
	// Other nodes refer to the id, so it is chosen once.
	held := append(okf.HostKeys(), okf.KeyID)
	created := proposal.Frontmatter.Get(okf.KeyCreated)
	if !proposal.Frontmatter.Has(okf.KeyCreated) || created.Equal(node.Get(okf.KeyCreated)) {
		held = append(held, okf.KeyCreated)
	}
	// Links that a move rewrote stay so until the source changes.
	isRelinked := base.Relinked != "" && base.Source == proposal.SourceHash
	for _, field := range base.Keys {
		hasLinks := isRelinked && (field.Key == okf.KeyRelations || okf.Fields{{Key: field.Key, Value: node.Get(field.Key)}}.Links() != nil)
		if hasLinks || field.Value.Text == chosen && !proposal.Given.Has(field.Key) {
			held = append(held, field.Key)
		}
	}
	// A guessed subtype belongs to the guessed type, not to one a person chose.
	kind := node.Get(okf.KeyType)
	if node.Has(okf.KeyType) && !base.owns(okf.KeyType, kind) && !kind.Equal(proposal.Frontmatter.Get(okf.KeyType)) && !proposal.Given.Has(okf.KeyType) {
		held = append(held, okf.KeySubtype)
	}
	return held
}

// withoutKept takes out what the preserve stage put in. Were recorded entries
// hashed as proposed, the next merge would take them for the source's.
func withoutKept(proposed, kept okf.Fields) okf.Fields {
	for _, key := range okf.RecordedKeys() {
		if !kept.Has(key) {
			continue
		}
		if own := without(proposed.Get(key).Entries(), setOf(kept.Get(key).Items)); len(own) > 0 {
			proposed = proposed.With(key, okf.List(own...))
		} else {
			proposed = proposed.Without(key)
		}
	}
	return proposed
}

func hashWidget(html string) string {
	if html == "" {
		return ""
	}
	return HashContent(html)
}
