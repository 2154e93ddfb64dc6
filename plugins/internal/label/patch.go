package label

import (
	"fmt"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

// An Entry is a labelled value that a stage found.
type Entry struct {
	okf.Field
	Line int
}

// Patch sets a frontmatter key to the map of the entries, which are in document
// order. The first entry of a name wins, and at most limit are kept. One note
// reports the first name that was given another value, and one the limit.
func Patch(key string, entries []Entry, limit int) stage.Patch {
	if len(entries) == 0 {
		return stage.Patch{}
	}
	var patch stage.Patch
	var fields okf.Fields
	first := map[string]Entry{}
	for _, entry := range entries {
		if earlier, seen := first[entry.Key]; seen {
			if len(patch.Diagnostics) == 0 && !earlier.Value.Equal(entry.Value) {
				patch.Diagnostics = append(patch.Diagnostics, repeated(key, earlier, entry))
			}
			continue
		}
		if len(fields) == limit {
			patch.Diagnostics = append(patch.Diagnostics, tooMany(key, limit, entry))
			break
		}
		first[entry.Key] = entry
		fields = append(fields, entry.Field)
	}
	patch.Set = okf.Fields{{Key: key, Value: okf.Map(fields...)}}
	return patch
}

func repeated(key string, earlier, later Entry) okf.Diagnostic {
	return okf.Diagnostic{
		Severity: okf.SeverityNote,
		Code:     "repeated-" + key,
		Line:     later.Line,
		Message:  fmt.Sprintf("%s is among the %s already, with the different value on line %d, which is kept", later.Key, key, earlier.Line),
		Remedy:   "give each a label of its own",
	}
}

func tooMany(key string, limit int, entry Entry) okf.Diagnostic {
	return okf.Diagnostic{
		Severity: okf.SeverityNote,
		Code:     "too-many-" + key,
		Line:     entry.Line,
		Message:  fmt.Sprintf("only the first %d %s are kept, so %s and those after it are left out", limit, key, entry.Key),
		Remedy:   fmt.Sprintf("split the document, or list `%s` in its frontmatter", key),
	}
}
