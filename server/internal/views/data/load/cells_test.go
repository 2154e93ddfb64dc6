package load

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/ncruces/go-sqlite3"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/views/data/notes"
)

func TestNumbersOfManyCountries(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for tag, mark := range map[string]int{"en": point, "en-IN": point, "de-CH": point, "de": comma, "fr": comma, "sv": comma} {
		printer := message.NewPrinter(language.MustParse(tag))
		for range 200 {
			want := math.Round(random.NormFloat64()*math.Pow10(random.IntN(12))) / 100
			text := printer.Sprintf("%.2f", want)
			if f := parseFigure(text); !f.valid[mark] || f.valid[1-mark] || f.value[mark] != want {
				t.Fatalf("%s: %q gave %+v", tag, text, f)
			}
		}
	}
	for _, text := range []string{"1-2", "65+", "12:30", "5A", "A5", "1,23,4", "12 Jan", "3 PM", "(5", "--5", "1.2.3", "1e999.0", "<5"} {
		if f := parseFigure(text); f.isNumber() {
			t.Errorf("%q gave %+v", text, f)
		}
	}
}

func TestSpellingsOfTimes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for layout, order := range map[string]int{
		time.RFC3339: ymd, time.RFC1123Z: dmy, "2006/1/2 15:04:05": ymd, "1/2/06 3:04:05 PM": mdy, "02.01.2006, 15:04:05": dmy,
		"Monday, January 2, 2006 at 3:04:05pm": mdy, "02-Jan-2006 15:04:05.000": dmy, "06-01-02 15:04:05": ymd, "2006年1月2日 15:04:05": ymd,
	} {
		for range 100 {
			want := time.Unix(random.Int64N(2e9), 0).UTC()
			if layout == time.RFC3339 || layout == time.RFC1123Z {
				want = want.In(time.FixedZone("", 1800*(random.IntN(48)-24)))
			}
			if m := parseMoment(want.Format(layout)); !m.valid[order] || !m.time[order].Equal(want) {
				t.Fatalf("%q gave %+v", want.Format(layout), m)
			}
		}
	}
	for _, text := range []string{"2023-02-29", "31/31/2024", "1.2.10", "2024-01-01 25:00", "March", "12 Main Street 2024"} {
		if m := parseMoment(text); m.isTime() {
			t.Errorf("%q gave %+v", text, m)
		}
	}
}

func FuzzInto(f *testing.F) {
	f.Add("Title\n\nDate;Cost (kg)\n13.01.2024 1:00 pm;(1.234,5 €)\nTotal;1\n")
	f.Add("k,2023,2024\n,kg,kg\na,1,2\n,1,2")
	f.Add("Year,Month,Day,Time\n2024,Jan,3,12:00\n")
	f.Fuzz(func(t *testing.T, text string) {
		conn, err := sqlite3.Open(":memory:")
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Close()
		_, err = Into(t.Context(), conn, File{Path: "t.csv", Bytes: text, Catalog: &notes.Catalog{}})
		if _, isExplained := errors.AsType[okf.Diagnostic](err); err != nil && !isExplained {
			t.Fatal(err)
		}
	})
}
