package search

import (
	"cmp"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// The Open Knowledge Format's tiers of trust.
const (
	Unverified       = "unverified"
	MachineConfirmed = "machine-confirmed"
	HumanReviewed    = "human-reviewed"
)

// Trust returns the tier that a page's `verified` gives it.
func Trust(frontmatter okf.Fields) string {
	tier := Unverified
	for _, event := range frontmatter.Get("verified").Entries() {
		by := cmp.Or(event.Fields.Text("by"), event.Text)
		if strings.HasPrefix(by, "human:") {
			return HumanReviewed
		} else if by != "" && !strings.EqualFold(by, "false") {
			tier = MachineConfirmed
		}
	}
	return tier
}
