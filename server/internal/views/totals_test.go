package views_test

import (
	"strings"
	"testing"
)

func TestAViewNamesTheTotalsThatItLeavesOut(t *testing.T) {
	for text, want := range map[string]string{
		"shop,value\nQuay,1\nMill,2\nAll Saints,4":                                  "",
		"shop,value\nQuay,1\nMill,2\nAll Saints,3":                                  `Row 4, "All Saints", is left out as a total of the other rows.`,
		"shop,year,value\nA,2023,1\nB,2023,2\nTotal,2023,3\nA,2024,4\nTotal,2024,4": `Row 4, "Total", is left out as a total of the other rows. So are the rows like it, 2 in all.`,
		"shop,value\nQuay,1\nTotal,4\nMill,2":                                       `Row 3, "Total", does not add up to the other rows, so it is counted with them.`,
		"shop,value\nQuay,1\nMill,2\nTotal,4":                                       "",
		"shop,Nov 2024,Dec 2024,2024\nQuay,1,2,30\nMill,3,4,50":                     "A column is left out if shorter periods within it have columns too: 2024.",
	} {
		view := must(builderOf(t, map[string]string{"t.csv": text}).Ask(t.Context(), "total value by shop"))
		if got := strings.Join(view.Notes, "\n"); got != want {
			t.Errorf("%q\n got %s\nwant %s", text, got, want)
		}
	}
}
