package wiki

import (
	"context"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/merge"
)

// EditRequest changes a node in one of four ways.
type EditRequest struct {
	ID       string         `json:"id" jsonschema:"The node's id."`
	Revision string         `json:"revision,omitempty" jsonschema:"From read_node. The edit is refused if the node has changed since."`
	Old      string         `json:"old,omitempty" jsonschema:"Text that occurs exactly once in the body. Goes with new."`
	New      *string        `json:"new,omitempty" jsonschema:"What replaces old. May be empty."`
	Section  string         `json:"section,omitempty" jsonschema:"A heading. Goes with content or append."`
	Content  *string        `json:"content,omitempty" jsonschema:"What replaces all under that heading, subsections included."`
	Append   string         `json:"append,omitempty" jsonschema:"Markdown to add at the end of the body, or of the section."`
	Set      map[string]any `json:"set,omitempty" jsonschema:"Frontmatter keys with their new values. null removes a key."`
}

// Edit changes a node's body or frontmatter, and leaves every other byte.
func (w *Wiki) Edit(ctx context.Context, request EditRequest) (*Receipt, error) {
	edit, err := request.edit()
	if err != nil {
		return nil, err
	}
	receipt, err := w.rewrite(ctx, "id", request.ID, "edit", func(d *draft) error {
		if request.Revision != "" && request.Revision != d.node.Revision {
			return refuse("revision", "conflict: the node has changed since %.40q, and its revision is now %q; read it again, then repeat the edit",
				request.Revision, d.node.Revision)
		}
		return edit(d)
	})
	return receipt.says("Edited the node.", "The node is like that already."), err
}

func (r EditRequest) edit() (func(*draft) error, error) {
	var edits []func(*draft) error
	offer := func(asked bool, edit func(*draft) error) {
		if asked {
			edits = append(edits, edit)
		}
	}
	offer(r.Old != "" || r.New != nil, r.replaceText)
	offer(r.Content != nil, r.replaceSection)
	offer(r.Append != "", r.appendText)
	offer(len(r.Set) > 0, r.setKeys)
	switch {
	case len(edits) != 1 || r.Section != "" && r.Content == nil && r.Append == "":
		return nil, refuse("arguments", "give exactly one of: old and new; section and content; append; set")
	case (r.Old == "") != (r.New == nil):
		return nil, refuse("old and new", "give both: the text to replace, and what replaces it")
	case r.Content != nil && r.Section == "":
		return nil, refuse("section", "content needs the heading that it goes under")
	}
	return edits[0], nil
}

// fragment gives new text the node's line ends.
func (d *draft) fragment(text string) string { return d.node.WithLineEnds(okf.Normalize(text)) }

func (r EditRequest) replaceText(d *draft) error {
	old := r.Old
	if !strings.Contains(d.body, old) {
		old = d.fragment(old)
	}
	switch at := strings.Index(d.body, old); {
	case at < 0:
		return refuse("old", "%.200q is not in the body; copy it exactly from read_node, or use set for frontmatter", r.Old)
	case at != strings.LastIndex(d.body, old):
		return refuse("old", "%.200q occurs %d times; include more of the text around it", r.Old, max(strings.Count(d.body, old), 2))
	}
	d.body = strings.Replace(d.body, old, d.fragment(*r.New), 1)
	return nil
}

func (r EditRequest) replaceSection(d *draft) error {
	section, err := findSection(d.body, r.Section)
	if err != nil {
		return err
	}
	content := strings.TrimRight(strings.TrimLeft(okf.Normalize(*r.Content), "\n"), "\n")
	// read_node gives a section with its heading, and it may come back so.
	if own := okf.Sections(content); len(own) > 0 && own[0].Start == 0 && own[0].Level == section.Level && own[0].Text == section.Text {
		content = strings.TrimLeft(content[own[0].Content:], "\n")
	}
	// The blank lines around the old text stay, and an empty section gets some.
	old := d.body[section.Content:section.End]
	before, after := old[:len(old)-len(strings.TrimLeft(old, "\r\n"))], old[len(strings.TrimRight(old, "\r\n")):]
	if before == old {
		before, after = d.fragment("\n"), d.fragment("\n")+old
	}
	if !strings.HasSuffix(d.body[:section.Content], "\n") {
		before += d.fragment("\n")
	}
	if content == "" {
		after = ""
	}
	d.body = d.body[:section.Content] + before + d.fragment(content) + after + d.body[section.End:]
	return nil
}

func (r EditRequest) appendText(d *draft) error {
	end := len(d.body)
	if r.Section != "" {
		section, err := findSection(d.body, r.Section)
		if err != nil {
			return err
		}
		end = section.End
	}
	addition := d.fragment(strings.Trim(okf.Normalize(r.Append), "\n"))
	text := strings.TrimRight(d.body[:end], "\r\n")
	if addition == "" || strings.HasSuffix("\n"+text, "\n"+addition) {
		return nil // a repeated call
	}
	gap, rest := d.fragment("\n\n"), d.body[len(text):]
	if text == "" {
		gap = ""
	} else if continuesBlock(text[strings.LastIndexByte(text, '\n')+1:], addition) {
		gap = d.fragment("\n")
	}
	if rest == "" {
		rest = d.fragment("\n")
	}
	d.body = text + gap + addition + rest
	return nil
}

// continuesBlock reports whether text adds to the list or table that a line ends.
func continuesBlock(line, text string) bool {
	return slices.ContainsFunc([]string{"- ", "* ", "|"}, func(mark string) bool {
		return strings.HasPrefix(line, mark) && strings.HasPrefix(text, mark)
	})
}

func (r EditRequest) setKeys(d *draft) error {
	// Backward, so that a type is set before the subtype that goes with it.
	for _, key := range slices.Backward(slices.Sorted(maps.Keys(r.Set))) {
		value := okf.ValueOf(r.Set[key])
		if err := checkSettable(key, value); err != nil {
			return err
		}
		switch {
		case value.Kind == okf.KindNull:
			d.fields = d.fields.Without(key)
		case key == okf.KeyType:
			d.fields = merge.SetType(d.fields, value)
		default:
			d.fields = d.fields.With(key, value)
		}
	}
	return nil
}

func checkSettable(key string, value okf.Value) error {
	field := "set." + okf.Truncate(key, maxNameBytes)
	switch {
	case strings.TrimSpace(key) == "":
		return refuse("set", "a key cannot be empty")
	case key == okf.KeyID:
		return refuse(field, "other nodes refer to the id; change it with move_node")
	case slices.Contains(okf.HostKeys(), key):
		return refuse(field, "ingest owns this key; change the source and ingest it again")
	case slices.Contains(okf.RecordedKeys(), key):
		return refuse(field, "this would replace what others recorded; use record_finding, record_rule, link_nodes, build_view or retract")
	}
	if number, err := strconv.ParseFloat(value.Text, 64); value.Kind == okf.KindLiteral && err == nil && math.Abs(number) >= 1<<53 {
		return refuse(field, "a number this large loses digits in JSON; send it as text")
	}
	for _, problem := range okf.ValidateFields(okf.Fields{{Key: key, Value: value}}) {
		return refuse(field, "%v", problem)
	}
	return checkLine("set", key, maxNameBytes)
}
