// Package okfwiki holds the demo wiki, which is this repository's own raw/, wiki/,
// widgets/, data/ and DESIGN.md. The program is in cmd/okfwiki.
package okfwiki

import "embed"

// Demo is what `okfwiki init --demo` copies.
//
//go:embed raw wiki widgets data DESIGN.md
var Demo embed.FS
