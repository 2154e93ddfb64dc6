package learn

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// version is that of the file's format and of the features.
const version = 1

// file is a model as it is stored. It has hashes in place of words, so that no
// text of a document can be read from it.
type file struct {
	Version   int                `json:"version"`
	Types     []string           `json:"types"`
	Sharpness float64            `json:"sharpness"`
	Examples  []string           `json:"examples"`
	Weights   map[string][]int16 `json:"weights"`
}

// Text returns the model as JSON, sorted and with one feature to a line.
func (m *Model) Text() string {
	weights := make([]string, 0, len(m.weights))
	for _, hash := range slices.Sorted(maps.Keys(m.weights)) {
		weights = append(weights, fmt.Sprintf(`"%08x":%s`, hash, asJSON(m.weights[hash])))
	}
	return fmt.Sprintf("{\n\"version\": %d,\n\"types\": %s,\n\"sharpness\": %.2f,\n\"examples\": %s,\n\"weights\": {\n%s\n}\n}\n",
		version, asJSON(m.types), m.sharpness, strings.ReplaceAll(asJSON(m.examples), ",", ",\n"), strings.Join(weights, ",\n"))
}

func asJSON[T string | int16](values []T) string {
	text, _ := json.Marshal(values) // strings and numbers always encode
	return string(text)
}

// Parse reads what [Model.Text] wrote.
func Parse(text string) (*Model, error) {
	var stored file
	// A newer format may not fit the struct, but its version is read all the same.
	err := json.Unmarshal([]byte(text), &stored)
	if stored.Version > version {
		return nil, fmt.Errorf("classifier.json has format %d, and this okfwiki reads format %d: upgrade okfwiki, or run `okfwiki train` again", stored.Version, version)
	}
	var m *Model
	if err == nil {
		m, err = stored.model()
	}
	if err != nil {
		return nil, fmt.Errorf("classifier.json is damaged (%w): run `okfwiki train` again, or delete the file", err)
	}
	return m, nil
}

func (f file) model() (*Model, error) {
	if f.Version != version || f.Sharpness <= 0 || f.Sharpness > maxSharpness || len(f.Types) < 2 || len(f.Types) > maxTypes || slices.Contains(f.Types, "") {
		return nil, errors.New("its version, types or sharpness are missing or wrong")
	}
	m := &Model{types: f.Types, sharpness: f.Sharpness, examples: f.Examples, weights: make(map[uint32][]int16, len(f.Weights))}
	for key, row := range f.Weights {
		hash, err := strconv.ParseUint(key, 16, 32)
		if err != nil || len(row) != len(f.Types) {
			return nil, fmt.Errorf("%.20q is not a hash with a weight for each type", key)
		}
		m.weights[uint32(hash)] = row
	}
	return m, nil
}
