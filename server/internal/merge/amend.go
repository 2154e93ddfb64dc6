package merge

import (
	"slices"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// These amend a node's baseline for writes that are not ingests.

// Relink returns the frontmatter for a node whose links a move has rewritten.
// What was the pipeline's before stays so, and is not taken for a hand edit.
func Relink(before, after Content) okf.Fields {
	b := BaselineOf(before.Frontmatter)
	if b.Version != Version {
		return after.Frontmatter
	}
	changed := before.Body != after.Body && b.OwnsBody(before.Body)
	if changed {
		b.Relinked = HashContent(after.Body)
	}
	for _, field := range b.Keys {
		if shadow := follow(field.Value, before.Frontmatter.Get(field.Key), after.Frontmatter.Get(field.Key)); !shadow.Equal(field.Value) {
			b.Keys, changed = b.Keys.With(field.Key, shadow), true
		}
	}
	if !changed {
		return after.Frontmatter
	}
	if b.Relinked == "" {
		b.Relinked = b.Body
	}
	return after.Frontmatter.With(okf.KeyIngested, b.Value())
}

// follow returns a shadow with the hash of each rewritten entry in place of its old one.
func follow(base, before, after okf.Value) okf.Value {
	old, rewritten := shadow(before), shadow(after)
	if base.Equal(old) {
		return rewritten
	}
	base.Items = slices.Clone(base.Items)
	for i, hash := range base.Items {
		if at := slices.IndexFunc(old.Items, hash.Equal); at >= 0 && at < len(rewritten.Items) {
			base.Items[i] = rewritten.Items[at]
		}
	}
	return base
}

// Claim makes a list's entry a recorded one, even if the source has it too, so
// that it stays when the source drops it.
func Claim(frontmatter okf.Fields, key string, entry okf.Value) okf.Fields {
	b, hash := BaselineOf(frontmatter), entry.Hash()
	hashes := b.Keys.Get(key).Strings()
	if b.Version != Version || !slices.Contains(hashes, hash) {
		return frontmatter
	}
	b.Keys = b.Keys.With(key, okf.Texts(slices.DeleteFunc(hashes, func(other string) bool { return other == hash })...))
	return frontmatter.With(okf.KeyIngested, b.Value())
}

// SetType gives a node a type that a person chose, even if it is the guessed one.
// A subtype that was guessed for another type goes.
func SetType(frontmatter okf.Fields, kind okf.Value) okf.Fields {
	b := BaselineOf(frontmatter)
	if b.Version == Version {
		if !kind.Equal(frontmatter.Get(okf.KeyType)) && b.Confidence(frontmatter) > 0 && b.owns(okf.KeySubtype, frontmatter.Get(okf.KeySubtype)) {
			frontmatter = frontmatter.Without(okf.KeySubtype)
		}
		if b.Guess > 0 {
			b.Guess, b.Keys = 0, b.Keys.With(okf.KeyType, okf.Text(chosen))
			frontmatter = frontmatter.With(okf.KeyIngested, b.Value())
		}
	}
	return frontmatter.With(okf.KeyType, kind)
}
