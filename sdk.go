package okfwiki

import "embed"

// SDK is the source that `okfwiki plugin new` puts beside a plugin, so that it
// builds with neither this repository nor a published module.
//
//go:embed go.mod go.sum LICENSE proto/okfwiki/plugin/v1/*.go pipeline/python/okfwiki/*.py
//go:embed pipeline/*.go pipeline/host/*.go pipeline/internal/wire/*.go pipeline/okf/*.go
//go:embed pipeline/options/*.go pipeline/stage/*.go pipeline/stagetest/*.go
var SDK embed.FS
