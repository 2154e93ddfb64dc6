package graph

import (
	"path"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
)

// Unwritten returns a name for the page that an unresolved link asks for, or ""
// if the link is to something else: an attachment, a folder, another site's path.
func (g Graph) Unwritten(from *catalog.Entry, link catalog.Link) string {
	target := link.Target
	switch {
	case link.Kind == catalog.RelationLink:
		return relationTarget(target)
	case strings.ContainsAny(target, "{}<>"): // a template's placeholder
		return ""
	case link.Kind == catalog.WikiLink && !isAttachment(target) && g.Layout.IsNode(path.Join(g.Layout.Pages, path.Clean("/"+asFile(target)))):
		return okf.Stem(target)
	case link.Kind == catalog.WikiLink || !okf.IsMarkdown(target):
		return ""
	}
	folder := path.Dir(from.Path)
	if strings.HasPrefix(target, "/") {
		folder = g.Layout.Pages
	}
	if name := path.Join(folder, target); g.Layout.IsNode(name) {
		return okf.Stem(g.Layout.Within(name))
	}
	return ""
}

// isAttachment tells "chart.png" from "Node.js", "v1.2" and "Dr. No".
func isAttachment(target string) bool {
	return slices.Contains([]string{
		".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif", ".bmp", ".heic", ".mp3", ".m4a", ".wav", ".ogg", ".flac",
		".mp4", ".mov", ".webm", ".mkv", ".pdf", ".epub", ".zip", ".csv", ".docx", ".xlsx", ".pptx", ".html", ".txt", ".json",
		".base", ".canvas", ".excalidraw",
	}, strings.ToLower(path.Ext(target)))
}
