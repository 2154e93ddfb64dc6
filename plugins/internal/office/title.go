package office

import (
	"regexp"
	"sync"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// leftover matches the titles that programs and templates put in a file's properties.
var leftover = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)power ?point|^microsoft |template|\.(doc|dot|ppt|pot)[xm]?$|^(word |new |blank |untitled |no )?` +
		`(do[ck]ument[oa]?|pr[eéä]sentation|presentaci[oó]n|slide|folie|diapositiv[ae]|title|slide title|normal|untitled|документ|презентация|文档|演示文稿)? ?\d*$`)
})

// StatedTitle returns the title in the file's properties, unless it is a leftover.
func (d *Document) StatedTitle() string {
	title := okf.OneLine(d.XML(d.Relations("").OfKind("core-properties")).Child("title").Text())
	if title == "" || len(title) > okf.MaxTitleBytes || leftover().MatchString(title) {
		return ""
	}
	return title
}
