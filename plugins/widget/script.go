package widget

import (
	"fmt"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

// scriptLoad returns the first thing that a script loads from outside, or "".
// It finds honest uses, so that authors learn why a widget would not work. What
// stops a script that hides them is the sandbox that widgets run in.
func scriptLoad(source string, nesting int) string {
	s := lex(source)
	own := map[string]bool{} // a simulation may well have a class Worker
	for i, t := range s {
		if t.kind == js.ClassToken || t.kind == js.FunctionToken {
			own[s.at(i+1).text] = true
		}
	}
	for i, t := range s {
		if text, ok := t.literal(); ok {
			if load := s.literalLoad(i, text, nesting); load != "" {
				return load
			}
		} else if !own[t.text] && s.usesNetwork(i) {
			return t.text + " in a script"
		}
	}
	return ""
}

type token struct {
	kind js.TokenType
	text string
}

// A script is a list of tokens, without spaces and comments.
type script []token

// lex stops at a syntax error, since such a script does not run.
func lex(source string) script {
	var s script
	lexer := js.NewLexer(parse.NewInputString(source))
	for {
		kind, data := lexer.Next()
		if (kind == js.DivToken || kind == js.DivEqToken) && !s.at(len(s)-1).endsValue() {
			kind, data = lexer.RegExp()
		}
		switch kind {
		case js.ErrorToken:
			return s
		case js.WhitespaceToken, js.LineTerminatorToken, js.CommentToken, js.CommentLineTerminatorToken:
		default:
			s = append(s, token{kind, string(data)})
		}
	}
}

func (s script) at(i int) token {
	if i < 0 || i >= len(s) {
		return token{}
	}
	return s[i]
}

// endsValue reports whether a slash after t divides, or else opens a pattern.
func (t token) endsValue() bool {
	switch t.kind {
	case js.CloseParenToken, js.CloseBracketToken, js.StringToken, js.TemplateToken, js.TemplateEndToken,
		js.ThisToken, js.IncrToken, js.DecrToken, js.PrivateIdentifierToken:
		return true
	default:
		return js.IsIdentifier(t.kind) || js.IsNumeric(t.kind)
	}
}

// literal returns the text of a string, or of one piece of a template.
func (t token) literal() (string, bool) {
	switch t.kind {
	case js.StringToken, js.TemplateToken, js.TemplateMiddleToken, js.TemplateEndToken, js.TemplateStartToken:
		return strings.ReplaceAll(strings.TrimRight(t.text[1:], "\"'`${"), `\`, ""), true
	default:
		return "", false
	}
}

// usesNetwork reports whether token i names an API that reaches outside, and is
// a use of it.
func (s script) usesNetwork(i int) bool {
	before, after := s.at(i-1).text, s.at(i+1).text
	if before == "." && s[i].text != "sendBeacon" {
		if owner := s.at(i - 2).text; owner != "window" && owner != "self" && owner != "globalThis" {
			return false
		}
		before = s.at(i - 3).text
	}
	switch s[i].text {
	case "XMLHttpRequest", "WebSocket", "EventSource", "Worker", "SharedWorker":
		return before == "new"
	case "fetch", "sendBeacon", "importScripts":
		address, ok := s.at(i + 2).literal()
		return after == "(" && (!ok || address == "" || !isInline(address))
	case "import":
		return after != ":" && after != "."
	}
	return false
}

// literalLoad looks at the string at i, which may be an address, markup or CSS.
func (s script) literalLoad(i int, text string, nesting int) string {
	before, name := s.at(i-1).text, s.at(i-2).text
	isAddress := before == "from" || before == "=" && name == "src" && s.at(i-3).text == "." ||
		before == "," && strings.Trim(name, `"'`) == "src" && s.at(i-4).text == "setAttribute"
	switch {
	case isAddress && !isInline(text):
		return fmt.Sprintf("%.80q in a script", text)
	case !strings.Contains(text, "//"):
		// Markup and CSS are often built from pieces, so only a full address counts.
		return ""
	case strings.Contains(text, "<"):
		return inspectNested(text, nesting+1).outside
	}
	return styleLoad(text)
}
