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
