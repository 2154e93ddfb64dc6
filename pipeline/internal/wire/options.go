package wire

import (
	"encoding/json"
	"strings"
)

// Build decodes a plugin's options, refusing unknown ones, and makes its logic.
func Build[Options, Logic any](optionsJSON string, build func(Options) (Logic, error)) (logic Logic, err error) {
	var options Options
	decoder := json.NewDecoder(strings.NewReader(optionsJSON))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&options); err != nil {
		return logic, err
	}
	return build(options)
}

// Choose returns what a plugin declares: by a function of its options if it has
// one, and else the fixed value. Options that are wrong are refused elsewhere.
func Choose[Options, T any](fixed T, of func(Options) T, optionsJSON string) T {
	if of == nil {
		return fixed
	}
	var options Options
	_ = json.Unmarshal([]byte(optionsJSON), &options)
	return of(options)
}
