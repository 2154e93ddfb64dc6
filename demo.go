// Package okfwiki holds the demo wiki, which is this repository's own raw/, wiki/
// and widgets/. The program is in cmd/okfwiki.
package okfwiki

import "embed"

// Demo is what `okfwiki init --demo` copies.
//
//go:embed raw wiki widgets
var Demo embed.FS
