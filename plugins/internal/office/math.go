package office

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/okfwiki/okfwiki/pipeline/ooxml"
)

// Equation returns the equations within an element as one line of text, as in "x=(a+b)/2".
func Equation(equation *ooxml.Node) string {
	var text strings.Builder
	for child := range equation.Children() {
		text.WriteString(term(child))
	}
	return text.String()
}

func term(n *ooxml.Node) string {
	part := func(name string) string { return Equation(n.Child(name)) }
	switch n.Name {
	case "t":
		return n.Text()
	case "del", "moveFrom":
		return ""
	case "r":
		if n.Child("rPr", "vanish") != nil {
			return ""
		}
	case "f":
		return grouped(part("num")) + "/" + grouped(part("den"))
	case "sSup", "sSub", "sSubSup":
		return part("e") + scripts(n)
	case "sPre":
		return scripts(n) + part("e")
	case "limLow":
		return part("e") + script("_", part("lim"))
	case "limUpp":
		return part("e") + script("^", part("lim"))
	case "rad":
		return script("^", part("deg")) + "√" + grouped(part("e"))
	case "nary":
		return cmp.Or(n.Val("naryPr", "chr"), "∫") + scripts(n) + " " + part("e")
	case "func":
		return part("fName") + " " + part("e")
	case "acc":
		return part("e") + cmp.Or(n.Val("accPr", "chr"), "\u0302")
	case "bar":
		return grouped(part("e")) + "\u0305"
	case "d":
		return delimiter(n, "begChr", "(") + joined(n, "e", delimiter(n, "sepChr", "|")) + delimiter(n, "endChr", ")")
	case "m":
		return joined(n, "mr", "; ")
	case "mr":
		return joined(n, "e", ", ")
	case "eqArr":
		return joined(n, "e", "; ")
	case "oMathPara":
		return joined(n, "oMath", "; ")
	}
	return Equation(n)
}

func scripts(n *ooxml.Node) string {
	return script("_", Equation(n.Child("sub"))) + script("^", Equation(n.Child("sup")))
}

func script(sign, text string) string {
	if text == "" {
		return ""
	}
	return sign + grouped(text)
}

// grouped puts brackets around all but one word or number.
func grouped(text string) string {
	if strings.TrimFunc(text, unicode.IsLetter) == "" || strings.TrimFunc(text, unicode.IsNumber) == "" {
		return text
	}
	return "(" + text + ")"
}

// delimiter may be set to nothing, as after the cases of a function.
func delimiter(n *ooxml.Node, name, usual string) string {
	if set := n.Child("dPr", name); set != nil {
		return set.Attr("val")
	}
	return usual
}

func joined(n *ooxml.Node, name, separator string) string {
	var terms []string
	for child := range n.All(name) {
		terms = append(terms, term(child))
	}
	return strings.Join(terms, separator)
}
