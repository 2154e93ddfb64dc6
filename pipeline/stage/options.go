package stage

import (
	"cmp"
	"strings"
	"sync"

	"github.com/okfwiki/okfwiki/pipeline/internal/wire"
)

// A builder makes a plugin's logic from its options. Every request carries the
// options, so it remembers the logic for the last ones.
type builder[Options, Logic any] struct {
	build func(Options) (Logic, error)

	mu      sync.Mutex
	options string // empty until logic is set
	logic   Logic
}

func (b *builder[Options, Logic]) logicFor(optionsJSON string) (logic Logic, err error) {
	optionsJSON = cmp.Or(optionsJSON, "{}")
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.options == optionsJSON {
		return b.logic, nil
	}
	if logic, err = wire.Build(optionsJSON, b.build); err != nil {
		return logic, err
	}
	b.options, b.logic = optionsJSON, logic
	return logic, nil
}

// refusal says what is wrong with the options, or returns "".
func (b *builder[Options, Logic]) refusal(optionsJSON string) string {
	if _, err := b.logicFor(optionsJSON); err != nil {
		return wire.UTF8(cmp.Or(strings.TrimPrefix(err.Error(), "json: "), "no reason given"))
	}
	return ""
}
