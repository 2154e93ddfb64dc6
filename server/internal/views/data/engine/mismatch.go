package engine

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/okfwiki/okfwiki/server/internal/views/data/naming"
)

// A Kind is what a column holds. It is a letter, so that SQL can be spelt in kinds.
type Kind byte

// The kinds of column.
const (
	Other  Kind = 'x'
	Number Kind = 'C'
	// Date is ISO 8601 text, and TextDate such text in a column with text affinity.
	Date     Kind = 'D'
	TextDate Kind = 'T'
)

// The other letters of a shape.
const (
	numeral    = 'N' // a number with no affinity
	year       = 'Y' // four digits after < or >=
	quotedDate = 'Q'
	formatted  = 'S' // what strftime gives
	arithmetic = '+'
	joining    = '|'
	comparison = '<'
)

type mismatch struct {
	shape *regexp.Regexp
	fault string
}

var mismatches = sync.OnceValue(func() []mismatch {
	const remedy = "; put unixepoch() around the date, or write the other side as text such as '2024-03-01'"
	return []mismatch{
		{regexp.MustCompile(`(^|[^|])[DT]\+|\+[DT]($|[^|])`), "it does arithmetic on a date that is text, which gives only its year; put unixepoch() or julianday() around the date"},
		// With text affinity, a year is compared as text, and that is right for < and >=.
		{regexp.MustCompile(`(^|[^|])(D<+[NYC]|T<+[NC]|[DT]<+.?\+)($|[^|])|(^|[^|])([NYC]|\+.)<+[DT]($|[^|])`), "it compares a date that is text with a number" + remedy},
		{regexp.MustCompile(`(^|[^|+])S<+([NY]|.?\+)($|[^|])|(^|[^|])([NY]|\+.)<+S($|[^|+])`), "it compares the text that strftime() gives with a number; quote the number, or CAST the text AS INTEGER"},
		{regexp.MustCompile(`(^|[^|])([NC]<+Q|Q<+[NC])($|[^|])`), "it compares a number with a date that is text; put unixepoch() around the date"},
	}
})

var isoDate = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^'\d{4}-\d\d-\d\d`) })

// Mismatch finds where SQL that has passed [Fragment] mixes dates in text with numbers.
// SQLite allows that, and takes any text to be greater than any number.
func Mismatch(sql string, kindOf func(table, column string) Kind) error {
	tokens := slices.DeleteFunc(tokenPattern().FindAllString(sql, -1), isSpace)
	at := func(i int) string {
		if i < 0 || i >= len(tokens) {
			return " "
		}
		return strings.ToLower(tokens[i])
	}
	// A name that the SQL itself defines may hide a column's.
	defined, listsNames := map[string]bool{}, false
	for i := range tokens {
		defined[unquote(at(i))] = defined[unquote(at(i))] || at(i-1) == "as" || at(i-1) == ")"
		listsNames = listsNames || at(i-2) == ")" && at(i-1) == "as" && !naming.Among(at(i), ", )") && (at(i) == "(" || at(i+1) == "(")
	}
	// Each open bracket has a shape, with a letter for each operand and operator in it.
	shapes, callers := [][]byte{nil}, []string{""}
	for i := range tokens {
		last, letter := len(shapes)-1, byte(Other)
		switch name := unquote(at(i)); {
		case at(i) == "(":
			shapes, callers = append(shapes, nil), append(callers, at(i-1))
			continue
		case at(i) == ")":
			if err := mismatchIn(shapes[last]); err != nil {
				return err
			}
			letter = kindOfBracket(callers[last], string(shapes[last]))
			shapes, callers, last = shapes[:last], callers[:last], last-1
		case at(i) == "not" || at(i) == "." || at(i+1) == "." || at(i+1) == "(" && name != "" && !naming.Among(name, keywords):
			continue
		case name == "" || naming.Among(at(i), keywords):
			letter = kindOfToken(at(i-2)+at(i-1), at(i), at(i+1))
		case defined[name] || listsNames:
		case at(i-1) == ".":
			letter = byte(kindOf(unquote(at(i-2)), name))
		default:
			letter = byte(kindOf("", name))
		}
		shapes[last] = append(shapes[last], letter)
	}
	return mismatchIn(shapes[0])
}

// keywords may stand before a bracket that is no call.
const keywords = "and or when then else case where on having select by distinct between in is"

func mismatchIn(shape []byte) error {
	for _, m := range mismatches() {
		if m.shape.Match(shape) {
			return errors.New(m.fault)
		}
	}
	return nil
}

func kindOfToken(before, token, after string) byte {
	isDigit := token[0] >= '0' && token[0] <= '9'
	switch {
	case token == "|" || token+after == "->" || token == ">" && (strings.HasSuffix(before, "-") || before == "->"):
		return joining
	case naming.Among(token, "+ - * / %"):
		return arithmetic
	case naming.Among(token, "< > = ! between in"):
		return comparison
	case isDigit && len(token) == 4 && (before == ">=" || strings.HasSuffix(before, "<")):
		return year
	case isDigit || token == ":now":
		return numeral
	case isoDate().MatchString(token):
		return quotedDate
	}
	return ' '
}

// kindOfBracket takes the token before it, and the shape of what is in it.
func kindOfBracket(caller, shape string) byte {
	first, _, _ := strings.Cut(shape, " ")
	switch {
	case naming.Among(caller, "unixepoch julianday"):
		return numeral
	case naming.Among(caller, "date datetime"):
		return byte(Date)
	case caller == "strftime":
		return formatted
	case unquote(caller) != "" && !naming.Among(caller, keywords+" not min max coalesce ifnull nullif"):
	case len(first) == 1:
		return first[0]
	case strings.ContainsRune(first, arithmetic) && !strings.ContainsAny(first, "<|"):
		return numeral
	}
	return byte(Other)
}
