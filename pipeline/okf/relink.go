package okf

import (
	"net/url"
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/text"
)

// RewriteLinks returns the body with each link's target replaced by what rewrite
// returns for it. Anchors, labels and every other byte stay.
func RewriteLinks(body string, rewrite func(Link) (target string)) string {
	type patch struct {
		start, end int
		target     string
	}
	var patches []patch
	source := []byte(body)
	destination := func(value text.SingleLineValue, embed bool) {
		for _, link := range localLink(value.Value(source), embed) {
			if target := rewrite(link); target != link.Target && !value.IsOwned() {
				raw := value.Str(source)
				if anchor := strings.IndexAny(raw, "#?"); anchor >= 0 {
					raw = raw[:anchor]
				}
				patches = append(patches, patch{value.Index().Start, value.Index().Start + len(raw), escapeTarget(target)})
			}
		}
	}
	walk(markdown().Parse(source), func(node ast.Node) {
		switch node := node.(type) {
		case *ast.Link:
			if node.Reference == nil {
				destination(node.Destination, false)
			}
		case *ast.Image:
			if node.Reference == nil {
				destination(node.Destination, true)
			}
		case *ast.LinkReferenceDefinition:
			destination(node.Destination, false)
		case *wikilink:
			if node.target != "" {
				target := rewrite(Link{Target: node.target, Wiki: true, Embed: node.embed})
				patches = append(patches, patch{node.targetStart, node.targetStart + len(node.target), target})
			}
		}
	})
	slices.SortFunc(patches, func(a, b patch) int { return a.start - b.start })
	var out strings.Builder
	next := 0
	for _, p := range patches {
		out.WriteString(body[next:p.start] + p.target)
		next = p.end
	}
	return out.String() + body[next:]
}

// escapeTarget encodes only what would end the link or change its meaning, so
// that names in other scripts stay readable.
func escapeTarget(target string) string {
	var escaped strings.Builder
	for _, r := range target {
		if strings.ContainsRune(` ()<>%#?&:|\"`+"`", r) {
			escaped.WriteString(strings.ReplaceAll(url.QueryEscape(string(r)), "+", "%20"))
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}

// RewriteLinks does the same for the frontmatter's [Fields.Links].
func (f Fields) RewriteLinks(rewrite func(Link) (target string)) Fields {
	f = slices.Clone(f)
	for i, field := range f {
		f[i].Value = field.Value.rewriteLinks(field.Key, rewrite)
	}
	return f
}

func (v Value) rewriteLinks(key string, rewrite func(Link) string) Value {
	if isPagePath(key, v.Text) {
		if target := rewrite(Link{Target: v.Text, Wiki: true}); target != v.Text {
			v.Text = target + ".md"
		}
	} else if strings.Contains(v.Text, "[[") {
		v.Text = RewriteLinks(v.Text, func(link Link) string {
			if !link.Wiki {
				return link.Target
			}
			return rewrite(link)
		})
	}
	v.Items, v.Fields = slices.Clone(v.Items), v.Fields.RewriteLinks(rewrite)
	for i, item := range v.Items {
		v.Items[i] = item.rewriteLinks(key, rewrite)
	}
	return v
}
