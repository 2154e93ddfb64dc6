package engine

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
)

var tokenPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)(?:\s|--[^\n]*|/\*.*?(?:\*/|$))+|[xX]?'(?:[^']|'')*'|"(?:[^"]|"")*"|` + "`(?:[^`]|``)*`" +
		`|\[[^\]]*\]|[:@$?#]?[\w$\x{80}-\x{10FFFF}]+|.`)
})

// Fragment checks that SQL cannot reach past brackets put around it, and returns it
// with no comments. If replace is set, it is asked about each name of a column, with
// its table's if that is given, and its answer stands in for both unless it is "".
func Fragment(sql string, replace func(table, column string, inSubquery bool) string) (string, error) {
	tokens := tokenPattern().FindAllString(sql, -1)
	var out strings.Builder
	var subqueries []bool // for each open bracket
	for i := 0; i < len(tokens); i++ {
		token := tokens[i]
		switch {
		case isSpace(token):
			token = " "
		case token == "(":
			subqueries = append(subqueries, false)
		case token == ")" && len(subqueries) > 0:
			subqueries = subqueries[:len(subqueries)-1]
		case strings.EqualFold(token, "select") && len(subqueries) > 0:
			subqueries[len(subqueries)-1] = true
		case len(token) == 1 && strings.ContainsAny(token, ");'\"`[\x00"):
			return "", fmt.Errorf("it has a stray %q", token)
		case strings.ContainsAny(token[:1], ":@$?#") && token != ":now":
			return "", fmt.Errorf("it has the parameter %s, and only :now is known", token)
		case replace != nil && unquote(token) != "":
			table, last := "", i
			if i+2 < len(tokens) && tokens[i+1] == "." {
				table, last = unquote(token), i+2
			}
			next := slices.IndexFunc(tokens[last+1:], func(token string) bool { return !isSpace(token) })
			if token = strings.Join(tokens[i:last+1], ""); last > i && unquote(tokens[last]) == "" && tokens[last] != "*" {
				return "", fmt.Errorf("%s is not a name", token)
			}
			if next < 0 || tokens[last+1+next] != "(" {
				if other := replace(table, unquote(tokens[last]), slices.Contains(subqueries, true)); other != "" {
					token = other
				}
			}
			i = last
		}
		out.WriteString(token)
	}
	if len(subqueries) > 0 {
		return "", errors.New("a bracket is not closed")
	}
	return strings.TrimSpace(out.String()), nil
}

func isSpace(token string) bool {
	return strings.Trim(token[:1], " \t\r\n\f") == "" || strings.HasPrefix(token, "--") || strings.HasPrefix(token, "/*")
}

// unquote returns the name that a token is, or "".
func unquote(token string) string {
	switch first := token[0]; {
	case len(token) > 1 && (first == '"' || first == '`' || first == '['):
		return strings.ReplaceAll(token[1:len(token)-1], token[:1]+token[:1], token[:1])
	case strings.HasSuffix(token, "'"):
	case first == '_' || first >= 0x80 || first|0x20 >= 'a' && first|0x20 <= 'z':
		return token
	}
	return ""
}
