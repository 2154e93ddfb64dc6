package variables

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// offersChoice reports whether the list reads as the options of the variable
// with this key.
func (l list) offersChoice(key string) bool {
	names := make([]string, len(l.options))
	for i, option := range l.options {
		names[i] = withoutGloss(option)
		if utf8.RuneCountInString(option) > maxOptionRunes || !isName(names[i]) {
			return false
		}
	}
	switch {
	case statesFact(key, names), isOneQuantity(names):
		return false
	case l.tight:
		return isTightChoice(names, l.bracketed)
	default:
		return l.bracketed || !isSentence(names)
	}
}

// isName reports whether a text could name an option: it is short, and is no
// clause, address, flag or keystroke.
func isName(s string) bool {
	if s == "" || countWords(s) > maxOptionWords || strings.ContainsAny(s, "{}|\\;!?，、；：。") || strings.Count(s, "/") > 1 {
		return false
	}
	for _, mark := range []string{", ", ": ", " = ", "://", "@", " /", "()", ".md", "Ctrl+", "Cmd+", "Alt+", "Shift+"} {
		if strings.Contains(s, mark) {
			return false
		}
	}
	if strings.ContainsAny(s[:1], "/-#") && !isQuantity(s) || strings.HasPrefix(s, "./") || strings.HasSuffix(s, "/") {
		return false
	}
	return strings.Count(s, "(") == strings.Count(s, ")") &&
		strings.ContainsFunc(s, func(r rune) bool { return unicode.In(r, unicode.L, unicode.N, unicode.So, unicode.Sc) })
}

// statesFact reports whether the label announces something other than a choice:
// an aside, a reference, or who did something.
func statesFact(key string, names []string) bool {
	head := key[strings.LastIndexByte(key, '_')+1:]
	singular := strings.TrimSuffix(head, "s")
	switch {
	case all(names, isLetter): // "Name: A / B / C"
		return false
	case among(key, asideLabels):
		return true
	case all(names, isScaleStep), all(names, isQuantity): // "Docs: None / Partial / Full"
		return false
	case among(singular, referenceLabels):
		return true
	case among(singular, personLabels), strings.HasSuffix(key, "ed_by"):
		// "Owner: Platform / Product / Security" is a choice; a pair, a plural or
		// full names are people.
		return len(names) == 2 || head != singular || all(names, func(s string) bool { return countWords(s) > 1 })
	}
	return false
}

// isOneQuantity reports whether the parts together are a score, a rate or a date.
func isOneQuantity(names []string) bool {
	first, rest := names[0], names[1:]
	switch {
	case all(names, func(s string) bool { return among(strings.ToLower(s), " d dd m mm mmm yy yyyy ") }):
		return true
	case !isQuantity(first):
		return false
	case !slices.ContainsFunc(rest, isQuantity): // $5 / user / month
		return all(rest, func(s string) bool { return startsLower(s) && !isScaleStep(s) || among(strings.ToLower(s), units) })
	case len(names) == 2: // 8 / 10
		return isDigits(strings.Replace(first, ".", "", 1)) && isDigits(rest[0]) && first[0] != '0'
	case len(names) == 3 && all(names, isDigits): // 24 / 10 / 2018
		return len(names[1]) <= 2 && (isYear(first) && len(names[2]) <= 2 || isYear(names[2]) && len(first) <= 2)
	}
	return false
}

// isTightChoice judges parts that no spaces set apart. That is also how paths,
// dates and pairs such as "TCP/IP" are written, so it takes more evidence.
func isTightChoice(names []string, bracketed bool) bool {
	onScale := 0
	for _, name := range names {
		if isScaleStep(name) {
			onScale++
		}
	}
	switch {
	case onScale == len(names):
		return true
	case len(names) == 2, slices.ContainsFunc(names, isDigits):
		return false
	case all(names, isQuantity):
		return !isSentence(names)
	case bracketed && onScale == 0 && len(names) == 3:
		return false // "[City/Region/Country]" says what to write in the blank
	case slices.ContainsFunc(names, func(s string) bool { return countWords(s) > 2 || strings.ContainsAny(s, "._<>") }):
		return false
	case slices.ContainsFunc(names, startsLower):
		return (bracketed || onScale >= 2) && all(names, func(s string) bool { return countWords(s) == 1 })
	}
	return !isSentence(names)
}

// isSentence reports whether the parts are a sentence with slashes in it. Such a
// sentence begins in the first part and ends in the last, so those two are
// longer than their neighbours, and only the first has a capital.
func isSentence(names []string) bool {
	first, last := names[0], names[len(names)-1]
	pair := len(names) == 2
	inner := 1 // the most words of a part that lies between two slashes
	for _, name := range names[1 : len(names)-1] {
		inner = max(inner, countWords(name))
	}
	firstWords, lastWords := countWords(first), countWords(last)
	firstExtra, lastExtra := firstWords-max(inner, lastWords), lastWords-max(inner, firstWords)
	switch {
	case all(names, isScaleStep):
		return false
	case firstExtra > 0 && opensClause(first), hasWord(first, clauseWords), hasWord(last, clauseWords):
		return true
	case all(names, func(s string) bool { return isQuantity(s) || isScaleStep(s) }):
		return false
	case !slices.ContainsFunc(names, startsLower):
		// In "Runs on Linux / Windows", the list starts at the second capital.
		return max(firstExtra, lastExtra) > 2 || firstExtra > 0 && hasWord(first, linkWords) && !startsLower(lastWord(first))
	case !startsLower(first):
		return pair || max(firstWords, lastWords) > inner
	case pair:
		return firstWords != lastWords || firstWords > 2
	}
	return max(firstExtra, lastExtra) > 1 || firstExtra > 0 && hasWord(first, linkWords) || lastExtra > 0 && hasWord(last, linkWords)
}

func isLetter(s string) bool { return len(s) == 1 && 'A' <= s[0] && s[0] <= 'Z' }

func isScaleStep(s string) bool {
	return among(strings.TrimPrefix(strings.ToLower(s), "very "), scaleWords)
}

func opensClause(s string) bool {
	word, _, _ := strings.Cut(s, " ")
	return among(strings.ToLower(word), leadWords)
}

// hasWord reports whether any word after the first is in the list.
func hasWord(s, list string) bool {
	return slices.ContainsFunc(strings.Split(s, " ")[1:], func(word string) bool { return among(word, list) })
}

func all(names []string, test func(string) bool) bool {
	return !slices.ContainsFunc(names, func(s string) bool { return !test(s) })
}
