package variables

import (
	"slices"
	"strings"
	"unicode"
)

// cutRemark drops what follows the list: a dash and a comment, another
// sentence, or a full stop.
func cutRemark(s string) string {
	slashes := 0
	for i, r := range outside(s) {
		if r == '/' {
			slashes++
		}
		// After one slash, a comma more often continues a sentence than ends a list.
		if slashes > 0 && startsRemark(s[i:]) && !withinOption(s[:i], s[i:]) || slashes > 1 && startsAfterthought(s[i:]) {
			s = s[:i]
			break
		}
	}
	s = strings.TrimSpace(s)
	if isInitials(lastWord(s)) {
		return s
	}
	return strings.TrimRight(s, ".,;?。；？ ")
}

func startsRemark(s string) bool {
	return slices.ContainsFunc([]string{
		"—", " —", " – ", " -- ", " - ", ". ", "; ", "。", "；", " <!--", " → ", " ← ",
		" depending on ", ", depending on ", ", based on ", ", default",
	}, func(mark string) bool { return strings.HasPrefix(s, mark) })
}

func startsAfterthought(s string) bool {
	return (strings.HasPrefix(s, ", ") || strings.HasPrefix(s, ": ")) && startsLower(s[2:]) && !strings.Contains(s, "/")
}

// withinOption reports whether a mark that could start a remark belongs to an
// option instead, as in "6 - 20", "Acme Inc. / Other" and "U.S. East".
func withinOption(before, mark string) bool {
	if after, ok := strings.CutPrefix(mark, ". "); ok {
		return strings.HasPrefix(after, "/") || isInitials(lastWord(before)+".")
	}
	after := strings.TrimLeft(mark, " -–—")
	return isQuantity(after) && isQuantity(lastWord(before))
}

func lastWord(s string) string { return s[strings.LastIndexAny(s, " /")+1:] }

// isInitials reports whether a word is like "U.S.".
func isInitials(word string) bool {
	return len(word) >= 4 && word[len(word)-1] == '.' && word[len(word)-3] == '.' && unicode.IsUpper(rune(word[len(word)-2]))
}

// trimTail drops "etc.", and a parenthesis that only the last part has, which
// is a remark on the whole list.
func trimTail(parts []string) []string {
	others, last := parts[:len(parts)-1], parts[len(parts)-1]
	if !slices.ContainsFunc(others, func(part string) bool { return withoutGloss(part) != part }) {
		last = withoutGloss(last)
	}
	last = strings.TrimSuffix(last, "…")
	if i := strings.LastIndexByte(last, ' '); isEtcetera(last[i+1:]) {
		last = strings.TrimRight(last[:i+1], ", ")
	}
	if last == "" {
		return others
	}
	return append(others, last)
}

func isEtcetera(word string) bool {
	return among(strings.ToLower(strings.TrimRight(word, ".")), " etc usw 等 等等 など ")
}

// withoutGloss drops the parenthesis that ends a text, as in "Small (1-5)".
func withoutGloss(s string) string {
	for i := range outside(s) {
		if i > 0 && isGloss(s[i:]) {
			return s[:i]
		}
	}
	return s
}

// isGloss reports whether s is one parenthesis, set off from what precedes it.
// One that is not set off belongs to a link or a call.
func isGloss(s string) bool {
	gloss, spaced := strings.CutPrefix(s, " ")
	return (strings.HasPrefix(gloss, "（") || spaced && strings.HasPrefix(strings.TrimLeft(gloss, "*_"), "(")) && isWrapped(gloss)
}

// cutLeadIn drops the words that introduce a list, as in "one of: A / B / C".
func cutLeadIn(first string) string {
	for _, mark := range []string{": ", " = "} {
		if _, option, ok := strings.Cut(first, mark); ok {
			return option
		}
	}
	return first
}
