package okf

import (
	"path"
	"strings"
)

// MaxTitleBytes keeps a paragraph that was underlined by accident from being a title whole.
const MaxTitleBytes = 300

// Title returns a page's `title`, else its first heading, else its file name.
func Title(frontmatter Fields, outline *Outline, filePath string) string {
	if title := OneLine(frontmatter.Text(KeyTitle)); title != "" {
		return title
	}
	for _, heading := range outline.Headings {
		if heading.Text != "" {
			return Truncate(heading.Text, MaxTitleBytes)
		}
	}
	_, name := path.Split(filePath)
	return Stem(name)
}

// IsMarkdown reports whether a file name has a markdown extension, in any case.
func IsMarkdown(name string) bool {
	extension := path.Ext(name)
	return strings.EqualFold(extension, ".md") || strings.EqualFold(extension, ".markdown")
}

// ImageType returns the media type for a file name, or "" if it is not an image's.
func ImageType(name string) string {
	switch extension := strings.ToLower(path.Ext(name)); extension {
	case ".png", ".jpeg", ".gif", ".webp", ".avif", ".bmp":
		return "image/" + extension[1:]
	case ".jpg":
		return "image/jpeg"
	case ".svg": // in an img element, its scripts and requests are inert
		return "image/svg+xml"
	}
	return ""
}

// Stem returns a path without its markdown extension.
func Stem(name string) string {
	if IsMarkdown(name) {
		return strings.TrimSuffix(name, path.Ext(name))
	}
	return name
}
