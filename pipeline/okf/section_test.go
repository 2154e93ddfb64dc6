package okf

import "testing"

func TestSectionContentStartsAfterItsHeading(t *testing.T) {
	for _, heading := range []string{"# A", "#", "  ## A\r", "A\n=", "=\n-", "#tag\n---", "####### A\n=", "A\n    ===\nB\n  ==  ", "A\n\t=\n-"} {
		for _, content := range []string{"", "\n", "\ntext\n\n---\n"} {
			body := "Before.\n\n" + heading + content
			sections := Sections(body)
			if len(sections) != 1 {
				t.Fatalf("%q has %d sections", body, len(sections))
			}
			if got, want := body[sections[0].Content:], content[min(1, len(content)):]; got != want {
				t.Errorf("the content of %q is %q, want %q", body, got, want)
			}
		}
	}
}
