package okf

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Limits on frontmatter, far above what people write.
const (
	MaxFrontmatterBytes = 8 << 20
	maxDepth            = 32
	maxKeys             = 5000 // in one map
	maxKeyBytes         = 250  // escaped, a key must stay under YAML's 1,024 characters
	maxAliasedValues    = 100_000
)

var errNotAMap = errors.New("expected `key: value` lines")

// A SyntaxError is a fault in YAML or TOML text.
type SyntaxError struct {
	Line    int // within the text, from 1
	Message string
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }

// ParseYAML reads a YAML map. Text with no content gives no fields.
func ParseYAML(text string) (Fields, error) {
	fields, _, err := parseYAML(text)
	return fields, err
}

// LineInYAML returns the line, from 1, of the value that the steps lead to: a
// string for a key, an int for a list entry. Where they lead nowhere it gives
// the last line reached.
func LineInYAML(text string, steps ...any) int {
	_, root, _ := parseYAML(text)
	return lineOf(root, steps)
}

func lineOf(node *yaml.Node, steps []any) int {
	line := 1
	for _, step := range steps {
		if node == nil {
			break
		}
		parent := node
		node = nil
		for i, child := range parent.Content {
			if parent.Kind == yaml.SequenceNode && step == i {
				line, node = child.Line, child
			} else if parent.Kind == yaml.MappingNode && i%2 == 0 && step == child.Value {
				line, node = child.Line, parent.Content[i+1]
			}
		}
	}
	return line
}

// parseYAML also returns the map's syntax tree, which is nil for no content.
func parseYAML(text string) (Fields, *yaml.Node, error) {
	if len(text) > MaxFrontmatterBytes {
		return nil, nil, &SyntaxError{1, fmt.Sprintf("larger than the limit of %d MiB", MaxFrontmatterBytes>>20)}
	}
	var document yaml.Node
	stream := yaml.NewDecoder(strings.NewReader(text))
	if err := stream.Decode(&document); errors.Is(err, io.EOF) {
		return nil, nil, nil
	} else if err != nil {
		return nil, nil, yamlSyntaxError(err)
	}
	root := document.Content[0]
	if root.Kind != yaml.MappingNode {
		return nil, nil, errNotAMap
	}
	// The decoder stops quietly at a line that is indented less than the first.
	if err := stream.Decode(new(yaml.Node)); err == nil {
		return nil, nil, &SyntaxError{1, "holds more than one YAML document"}
	} else if !errors.Is(err, io.EOF) {
		return nil, nil, yamlSyntaxError(err)
	}
	value, err := new(yamlWalker).value(root, 0, false)
	return value.Fields, root, err
}

// yamlSyntaxError recovers the line, which the library gives only as text.
func yamlSyntaxError(err error) *SyntaxError {
	fault := &SyntaxError{Line: 1, Message: strings.TrimPrefix(err.Error(), "yaml: ")}
	if _, scanErr := fmt.Sscanf(fault.Message, "line %d:", &fault.Line); scanErr == nil {
		_, fault.Message, _ = strings.Cut(fault.Message, ": ")
	}
	return fault
}

// A yamlWalker turns a syntax tree into values. Decoding into a tree skips the
// library's guards against duplicate keys and alias bombs, so it has its own.
type yamlWalker struct{ aliasedValues int }

func (w *yamlWalker) value(node *yaml.Node, depth int, aliased bool) (Value, error) {
	if aliased {
		// Long text counts for more, as each use is written out in full.
		w.aliasedValues += 1 + len(node.Value)/64
	}
	if depth > maxDepth || w.aliasedValues > maxAliasedValues {
		return Value{}, &SyntaxError{node.Line, fmt.Sprintf("nested deeper than %d levels, or its aliases expand too far", maxDepth)}
	}
	switch node.Kind {
	case yaml.AliasNode:
		return w.value(node.Alias, depth+1, true)
	case yaml.MappingNode:
		return w.mapping(node, depth, aliased)
	case yaml.SequenceNode:
		items := make([]Value, len(node.Content))
		for i, child := range node.Content {
			var err error
			if items[i], err = w.value(child, depth+1, aliased); err != nil {
				return Value{}, err
			}
		}
		return List(items...), nil
	}
	switch node.ShortTag() {
	case "!!null":
		return Value{Text: node.Value}, nil
	case "!!int", "!!float", "!!bool", "!!timestamp":
		return Literal(node.Value), nil
	}
	return Text(node.Value), nil
}

func (w *yamlWalker) mapping(node *yaml.Node, depth int, aliased bool) (Value, error) {
	if name, ok := placeholder(node); ok && depth > 0 {
		return Text("{{" + name + "}}"), nil
	}
	if len(node.Content)/2 > maxKeys {
		return Value{}, &SyntaxError{node.Line, fmt.Sprintf("more than %d keys in one map", maxKeys)}
	}
	fields := make(Fields, 0, len(node.Content)/2)
	var merged Fields
	for i := 0; i < len(node.Content); i += 2 {
		key := node.Content[i]
		if key.Kind != yaml.ScalarNode || len(key.Value) > maxKeyBytes {
			return Value{}, &SyntaxError{key.Line, fmt.Sprintf("a key must be plain text of at most %d bytes", maxKeyBytes)}
		}
		if fields.index(key.Value) >= 0 {
			return Value{}, &SyntaxError{key.Line, fmt.Sprintf("the key %q appears twice", key.Value)}
		}
		value, err := w.value(node.Content[i+1], depth+1, aliased)
		if err != nil {
			return Value{}, err
		}
		if key.Tag == "!!merge" && value.Kind == KindMap {
			merged = value.Fields
			continue
		}
		fields = append(fields, Field{key.Value, value})
	}
	for _, field := range merged {
		if fields.index(field.Key) < 0 {
			fields = append(fields, field)
		}
	}
	return Map(fields...), nil
}

// placeholder recognises a template's {{date}}, which YAML takes for a map whose
// only key is a map.
func placeholder(node *yaml.Node) (string, bool) {
	for range 2 {
		if node.Kind != yaml.MappingNode || len(node.Content) != 2 || node.Content[1].Tag != "!!null" {
			return "", false
		}
		node = node.Content[0]
	}
	return node.Value, node.Kind == yaml.ScalarNode
}
