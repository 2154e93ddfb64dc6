package wiki

import "github.com/okfwiki/okfwiki/server/internal/catalog"

func (w *Wiki) likelyLinks(*catalog.Entry) []string { return nil }
