package model

import (
	"cmp"
	"fmt"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/okfwiki/okfwiki/pipeline/modelapi"
	"github.com/okfwiki/okfwiki/plugins/internal/taxonomy"
)

const (
	defaultBelow    threshold = 0.6
	defaultRequests requests  = 4
	maxRequests     requests  = 16
)

// Options are the stage's settings in okfwiki.yaml. A wiki may come from anyone,
// so they have no say in where documents and the key are sent.
type Options struct {
	Below    *threshold     `json:"below" jsonschema:"The model is asked about a guessed type whose confidence is below this. With 0, only about documents that have no type"`
	Requests *requests      `json:"requests" jsonschema:"The most requests under way at once"`
	Types    taxonomy.Types `json:"types" jsonschema:"The types to choose from, each with its description. The top-level types key of okfwiki.yaml, if left out"`
}

type (
	threshold float64
	requests  int
)

func (threshold) JSONSchema() *jsonschema.Schema {
	return &jsonschema.Schema{Type: "number", Minimum: new(0.0), Maximum: new(1.0), Default: fmt.Append(nil, defaultBelow)}
}

func (requests) JSONSchema() *jsonschema.Schema {
	return &jsonschema.Schema{Type: "integer", Minimum: new(1.0), Maximum: new(float64(maxRequests)), Default: fmt.Append(nil, defaultRequests)}
}

func (o Options) withDefaults() (Options, error) {
	o.Below, o.Requests = cmp.Or(o.Below, new(defaultBelow)), cmp.Or(o.Requests, new(defaultRequests))
	if len(o.Types) == 0 {
		o.Types = taxonomy.Default()
	}
	switch {
	case *o.Below < 0 || *o.Below > 1:
		return o, fmt.Errorf("below is %v, but must be from 0 to 1", *o.Below)
	case *o.Requests < 1 || *o.Requests > maxRequests:
		return o, fmt.Errorf("requests is %d, but must be from 1 to %d", *o.Requests, maxRequests)
	}
	return o, nil
}

// cacheVariable is set by the host.
const cacheVariable = "OKFWIKI_CACHE_DIR"

// Variables returns the names of the environment variables that the host must
// pass on to the stage.
func Variables() []string {
	return []string{modelapi.KeyVariable, modelapi.EndpointVariable, modelapi.ModelVariable}
}
