package widget

import (
	"fmt"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"
)

// styleLoad returns the first thing that CSS loads from outside, or "".
func styleLoad(style string) string {
	lexer := css.NewLexer(parse.NewInputString(style))
	wantAddress := false // after @import and within image-set(), a string is one
	for {
		kind, data := lexer.Next()
		var address string
		switch kind {
		case css.ErrorToken:
			return ""
		case css.URLToken, css.BadURLToken:
			_, address, _ = strings.Cut(string(data), "(")
		case css.StringToken:
			if wantAddress {
				address = string(data)
			}
		case css.AtKeywordToken, css.FunctionToken:
			name := strings.ToLower(string(data))
			wantAddress = name == "@import" || strings.HasSuffix(name, "image-set(")
		case css.SemicolonToken, css.RightParenthesisToken:
			wantAddress = false
		default:
		}
		if address = strings.Trim(address, "\"') \t\r\n"); !isInline(address) {
			return fmt.Sprintf("%.80q in a style", address)
		}
	}
}
