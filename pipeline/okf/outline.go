package okf

// An Outline is what one parse of a markdown body finds, in document order.
// Nothing inside code or a comment appears in it.
type Outline struct {
	Headings []Heading
	Bullets  []Bullet
	Tables   []Table
	Fences   []Fence
	Links    []Link
}

// A Heading opens a section.
type Heading struct {
	Level int    // 1 to 6
	Text  string // without markup
	Line  int
}

// A Bullet is a list item that starts with a bold label, as in
// "- **Team size**: Small / Large".
type Bullet struct {
	// Label is the bold text without markup. It ends in a colon if the colon
	// was typed inside the bold.
	Label string
	// Rest is the remainder of the item's first paragraph as raw markdown, with
	// its lines joined by a space and any colon after the label still in front.
	Rest string
	Line int
}

// A Table is a GitHub-style table. Cells are raw markdown, trimmed.
type Table struct {
	Header []string
	Rows   [][]string
	Line   int // of the header; row i is on Line+2+i
}

// A Fence is a fenced code block.
type Fence struct {
	Info string // all that follows the opening fence, as in "html widget"
	Code string
	Line int // of the opening fence
}

// A Link points at another file or page. Links to other sites are left out.
type Link struct {
	// Target is percent-decoded and has no anchor, query or alias.
	Target string
	Wiki   bool // written as [[Target]]
	Embed  bool // an image, or ![[Target]]
	Line   int
}

// HeadingsAbove returns the headings whose sections hold the line, outermost
// first.
func (o *Outline) HeadingsAbove(line int) []Heading {
	var open []Heading
	for _, heading := range o.Headings {
		if heading.Line >= line {
			break
		}
		for len(open) > 0 && open[len(open)-1].Level >= heading.Level {
			open = open[:len(open)-1]
		}
		open = append(open, heading)
	}
	return open
}
