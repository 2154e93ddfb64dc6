package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/ncruces/go-sqlite3"
)

// A view is build_view's result.
type view struct {
	Status, Title, Reading, Question string
	ChartType                        string `json:"chart_type"`
	Notes                            []string
	Spec                             args
	XAxis                            struct{ Type, Step string } `json:"x_axis"`
	Series                           []struct {
		Name, Unit string
		Points     []struct {
			X, Label string
			Y        *float64
		}
	}
	Rows    []args
	Nodes   []struct{ ID, Label string }
	Edges   []struct{ From, To string }
	Options []struct {
		Label string
		Spec  args
	}
}

func (c *client) view(arguments args) view {
	c.t.Helper()
	return decode[view](c.t, c.call("build_view", arguments))
}

// points gives each as "x=y", series after series.
func (v view) points() (points []string) {
	for _, series := range v.Series {
		for _, point := range series.Points {
			y := "gap"
			if point.Y != nil {
				y = fmt.Sprint(*point.Y)
			}
			points = append(points, point.X+"="+y)
		}
	}
	return points
}

// openDatabase opens a SQLite file, or makes one, and runs a script on it.
func openDatabase(t *testing.T, path, script string) *sqlite3.Conn {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	db, err := sqlite3.Open(path)
	must(t, err)
	t.Cleanup(func() { _ = db.Close() })
	must(t, db.Exec(script))
	return db
}

// selectRows gives each value as nil, a float64 or a string.
func selectRows(t *testing.T, db *sqlite3.Conn, sql string) (rows [][]any) {
	t.Helper()
	statement, _, err := db.Prepare(sql)
	if err != nil {
		t.Fatalf("%s: %v", sql, err)
	}
	defer statement.Close()
	for statement.Step() {
		row := make([]any, statement.ColumnCount())
		for i := range row {
			switch statement.ColumnType(i) {
			case sqlite3.INTEGER, sqlite3.FLOAT:
				row[i] = statement.ColumnFloat(i)
			case sqlite3.TEXT:
				row[i] = statement.ColumnText(i)
			}
		}
		rows = append(rows, row)
	}
	must(t, statement.Err())
	return rows
}
