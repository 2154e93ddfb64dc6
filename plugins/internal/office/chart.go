package office

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/okfwiki/okfwiki/pipeline/ooxml"
)

// A column is a chart's cached cells, by the index of their point.
type column struct {
	name  string
	cells map[int]string
}

// chart returns a chart's titles, and a table of the values that it last showed.
func (d *Document) chart(space *ooxml.Node) (blocks []Block) {
	chart := space.Child("chart")
	titles := append([]*ooxml.Node{chart.Child("title")}, chart.Child("plotArea").Find("title")...)
	for _, title := range titles {
		if text := cmp.Or(title.Child("tx").Words(), title.Words()); text != "" {
			blocks = append(blocks, Block{Runs: d.Text(text)})
		}
	}
	var columns []column
	var labels map[int]string
	for _, series := range allSeries(space) {
		// Series of a scatter chart may each have their own.
		if own := cells(series.labels); len(own) > 0 && !maps.Equal(own, labels) {
			columns, labels = append(columns, column{cells: own}), own
		}
		columns = append(columns, column{series.name, cells(series.values)})
		if series.sizes != nil {
			columns = append(columns, column{cells: cells(series.sizes)})
		}
	}
	return append(blocks, d.columns(columns)...)
}

type series struct {
	name                  string
	labels, values, sizes *ooxml.Node
}

func allSeries(space *ooxml.Node) (all []series) {
	for plot := range space.Child("chart", "plotArea").Children() {
		for s := range plot.All("ser") { // not those that are filtered out, which lie deeper
			all = append(all, series{s.Child("tx").Words(), cmp.Or(s.Child("cat"), s.Child("xVal")), cmp.Or(s.Child("val"), s.Child("yVal")), s.Child("bubbleSize")})
		}
	}
	// Waterfalls, treemaps and other newer charts keep their data apart, in the same order.
	named := space.Child("chart").Find("series")
	for i, data := range slices.Collect(space.Child("chartData").All("data")) {
		s := series{labels: data.Child("strDim"), values: data.Child("numDim")}
		if i < len(named) {
			s.name = named[i].Child("tx").Words()
		}
		all = append(all, s)
	}
	return all
}

// cells joins the levels of a label, of which the innermost is stored first.
func cells(data *ooxml.Node) map[int]string {
	format := ""
	for _, code := range data.Find("formatCode") {
		format = strings.ToLower(code.Text())
	}
	levels := map[int][]string{}
	for _, point := range slices.Backward(data.Find("pt")) {
		index := point.Int("idx", 0)
		levels[index] = append(levels[index], shown(cmp.Or(point.Child("v").Text(), point.Text()), format))
	}
	joined := map[int]string{}
	for index, texts := range levels {
		joined[index] = strings.Join(texts, " ")
	}
	return joined
}

// shown returns a number as a date or a percentage, where its format makes it one.
func shown(value, format string) string {
	const digits, lastDay = 12, 2_958_465
	number, err := strconv.ParseFloat(value, 64)
	switch {
	case err != nil || format == "":
		return value
	case (strings.Contains(format, "yy") || strings.Contains(format, "mmm") || strings.Contains(format, "m/d")) && number > 0 && number <= lastDay:
		return time.Date(1899, 12, 30+int(number), 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
	case strings.HasSuffix(format, "0%"):
		return strconv.FormatFloat(number*100, 'g', digits, 64) + "%"
	case strings.Contains(value, "."): // 4.4 is stored as 4.4000000000000004
		return strconv.FormatFloat(number, 'g', digits, 64)
	}
	return value
}

func (d *Document) columns(columns []column) []Block {
	used := map[int]string{}
	var header Row
	for _, c := range columns {
		maps.Copy(used, c.cells)
		header = d.Cell(header, d.Text(c.name))
	}
	rows := []Row{header}
	for _, index := range slices.Sorted(maps.Keys(used)) {
		if d.Err() != nil {
			break
		}
		var row Row
		for _, c := range columns {
			row = d.Cell(row, d.Text(c.cells[index]))
		}
		rows = append(rows, row)
	}
	return d.Table(rows)
}
