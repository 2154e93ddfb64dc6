package okf

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Variable is a slider.
type Variable struct {
	Name    string   `json:"name"`
	Options []string `json:"options"`
}

// Variables are a node's sliders, in order.
type Variables []Variable

// Settings give variables their values, which are compared as written.
type Settings map[string]string

// Variables reads the `variables` key. An option that is listed twice counts once.
func (f Fields) Variables() Variables {
	var variables Variables
	for _, field := range f.Get(KeyVariables).Fields {
		listed := map[string]int{}
		options := slices.DeleteFunc(field.Value.Strings(), func(option string) bool {
			listed[option]++
			return listed[option] > 1
		})
		if len(options) > 0 {
			variables = append(variables, Variable{field.Key, options})
		}
	}
	return variables
}

func (v Variables) options(name string) []string {
	for _, variable := range v {
		if variable.Name == name {
			return variable.Options
		}
	}
	return nil
}

// Check returns an error, with the allowed values, for the first setting that is
// outside the variables.
func (v Variables) Check(settings Settings) error {
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		options := v.options(name)
		switch {
		case len(v) == 0:
			return fmt.Errorf("%q is not a variable: the node has none", name)
		case options == nil:
			return fmt.Errorf("%q is not a variable; the node has %s", name, v)
		case !slices.Contains(options, settings[name]):
			return fmt.Errorf("%q is not an option of %s; allowed: %s", settings[name], name, strings.Join(options, ", "))
		}
	}
	return nil
}

// String lists the variables with their options.
func (v Variables) String() string {
	parts := make([]string, len(v))
	for i, variable := range v {
		parts[i] = variable.Name + " (" + strings.Join(variable.Options, ", ") + ")"
	}
	return strings.Join(parts, "; ")
}

// Value returns the settings as a map with sorted keys.
func (s Settings) Value() Value {
	fields := make(Fields, 0, len(s))
	for _, name := range slices.Sorted(maps.Keys(s)) {
		fields = append(fields, Field{name, Text(s[name])})
	}
	return Map(fields...)
}

// String returns "name=value" pairs, or "any settings" for none.
func (s Settings) String() string {
	if len(s) == 0 {
		return "any settings"
	}
	pairs := make([]string, 0, len(s))
	for _, name := range slices.Sorted(maps.Keys(s)) {
		pairs = append(pairs, name+"="+s[name])
	}
	return strings.Join(pairs, ", ")
}

// textMap reads a map as text. A nested value keeps its YAML form, so that it is
// shown, and equals no slider option.
func textMap(value Value) map[string]string {
	texts := make(map[string]string, len(value.Fields))
	for _, field := range value.Fields {
		texts[field.Key] = field.Value.Text
		if !field.Value.IsScalar() {
			texts[field.Key] = field.Value.String()
		}
	}
	return texts
}
