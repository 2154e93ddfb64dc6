package pipeline

import (
	"errors"
	"fmt"
	"slices"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

// The most that a patch can make of each part, in MiB.
const (
	maxFrontmatterMiB = 1
	maxWidgetMiB      = 2
	maxBodyMiB        = 32
)

// checkPatch says why a patch, which would leave doc with the given
// frontmatter, must be refused.
func checkPatch(doc *stage.Document, patch stage.Patch, frontmatter okf.Fields) error {
	switch {
	case !(patch.Confidence >= 0 && patch.Confidence <= 1): // NaN too
		return fmt.Errorf("its confidence is %v, which is not between 0 and 1", patch.Confidence)
	case len(patch.Widget) > maxWidgetMiB<<20:
		return fmt.Errorf("its widget is over %d MiB", maxWidgetMiB)
	case patch.Body != nil && len(*patch.Body) > maxBodyMiB<<20:
		return fmt.Errorf("its body is over %d MiB", maxBodyMiB)
	case len(patch.Set)+len(patch.Remove) == 0:
		return nil
	case size(okf.Map(frontmatter...)) > maxFrontmatterMiB<<20:
		return fmt.Errorf("it leaves the frontmatter over %d MiB", maxFrontmatterMiB)
	}
	if err := checkKeys(patch); err != nil {
		return err
	}
	if checkValues(patch.Set) == nil {
		return nil
	}
	// A stage may pass on a person's mistake: `check` is what reports those.
	return checkValues(novel(patch.Set, doc))
}

// size is a little less than the length of a value's YAML.
func size(value okf.Value) int {
	n := len(value.Text) + 1
	for _, item := range value.Items {
		n += size(item)
	}
	for _, field := range value.Fields {
		n += len(field.Key) + size(field.Value)
	}
	return n
}

func checkKeys(patch stage.Patch) error {
	named := slices.Clip(patch.Set)
	for _, key := range patch.Remove {
		named = append(named, okf.Field{Key: key})
	}
	for _, key := range okf.HostKeys() {
		if _, ok := named.Lookup(key); ok {
			return fmt.Errorf("only okfwiki itself can change `%s`", key)
		}
	}
	return checkMaps(okf.Map(named...), func(fields okf.Fields) error {
		seen := make(map[string]bool)
		for _, field := range fields {
			if seen[field.Key] {
				return fmt.Errorf("it has the key %.80q twice", field.Key)
			}
			seen[field.Key] = true
		}
		return nil
	})
}

func checkValues(fields okf.Fields) error {
	problems := okf.ValidateFields(fields)
	if i := slices.IndexFunc(problems, isError); i >= 0 {
		return fmt.Errorf("%.300s", problems[i].Message)
	}
	return checkMaps(okf.Map(fields...), func(fields okf.Fields) error {
		if _, ok := fields.Lookup(""); ok {
			return errors.New("it has an empty key")
		}
		return nil
	})
}

// checkMaps returns the first error that check finds in any map of the value.
func checkMaps(value okf.Value, check func(okf.Fields) error) error {
	if value.Kind == okf.KindMap {
		if err := check(value.Fields); err != nil {
			return err
		}
	}
	for _, item := range value.Items {
		if err := checkMaps(item, check); err != nil {
			return err
		}
	}
	for _, field := range value.Fields {
		if err := checkMaps(field.Value, check); err != nil {
			return err
		}
	}
	return nil
}

// novel returns what a patch sets, less the values, and the entries of lists
// and maps, that the document or its node had under the same key.
func novel(set okf.Fields, doc *stage.Document) okf.Fields {
	had := doc.Frontmatter
	if doc.Previous != nil {
		had = slices.Concat(had, doc.Previous.Kept)
	}
	known := make(map[string]okf.Set)
	for _, field := range had {
		if known[field.Key] == nil {
			known[field.Key] = okf.Set{}
		}
		known[field.Key].Add(field.Value)
		known[field.Key].Add(field.Value.Items...)
		for _, entry := range field.Value.Fields {
			known[field.Key].Add(okf.Map(entry))
		}
	}

	var result okf.Fields
	for _, field := range set {
		old, value := known[field.Key], field.Value
		if old.Has(value) {
			continue
		}
		value.Items = slices.DeleteFunc(slices.Clone(value.Items), old.Has)
		value.Fields = slices.DeleteFunc(slices.Clone(value.Fields), func(entry okf.Field) bool { return old.Has(okf.Map(entry)) })
		result = append(result, okf.Field{Key: field.Key, Value: value})
	}
	return result
}

// checkKept returns an error for each kind of record that the frontmatter loses.
func checkKept(kept, frontmatter okf.Fields) []okf.Diagnostic {
	var losses []okf.Diagnostic
	for _, key := range okf.RecordedKeys() {
		if !kept.Has(key) {
			continue
		}
		proposed := okf.NewSet(frontmatter.Get(key).Entries()...)
		if lost := slices.DeleteFunc(slices.Clone(kept.Get(key).Entries()), proposed.Has); len(lost) > 0 {
			losses = append(losses, okf.Diagnostic{
				Severity: okf.SeverityError,
				Code:     "records-dropped",
				Message:  fmt.Sprintf("the stages would drop %d of the %s recorded on this document's node", len(lost), key),
				Remedy:   "make the preserve stage the last one in okfwiki.yaml",
			})
		}
	}
	return losses
}
