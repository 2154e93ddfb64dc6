package engine

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/ncruces/go-sqlite3"
)

// Each calls visit at each row of one statement that only reads.
func Each(conn *sqlite3.Conn, sql string, arguments map[string]any, visit func(*sqlite3.Stmt) error) error {
	statement, tail, err := conn.Prepare(sql)
	if err != nil {
		return err
	}
	defer statement.Close()
	if statement == nil || strings.Trim(tail, "; \t\r\n") != "" || !statement.ReadOnly() {
		return errors.New("a query must be one SELECT")
	}
	for i := 1; i <= statement.BindCount(); i++ {
		name := statement.BindName(i)
		value, found := arguments[strings.TrimPrefix(name, ":")]
		if !found {
			if value, found = arguments[name]; !found {
				return fmt.Errorf("the query has an unknown parameter %q", name)
			}
		}
		if err := Bind(statement, i, value); err != nil {
			return err
		}
	}
	for statement.Step() {
		if err := visit(statement); err != nil {
			return err
		}
	}
	return statement.Err()
}

// Bind sets a parameter to nil, a number, a boolean or a string.
func Bind(statement *sqlite3.Stmt, i int, value any) error {
	switch value := value.(type) {
	case nil:
		return statement.BindNull(i)
	case int:
		return statement.BindInt(i, value)
	case int64:
		return statement.BindInt64(i, value)
	case float64:
		return statement.BindFloat(i, value)
	case bool:
		return statement.BindBool(i, value)
	case string:
		return statement.BindText(i, value)
	}
	return fmt.Errorf("an argument cannot be a %T", value)
}

func collect(conn *sqlite3.Conn, sql string, arguments map[string]any) (rows [][]any, err error) {
	size := 0
	err = Each(conn, sql, arguments, func(statement *sqlite3.Stmt) error {
		if len(rows) == MaxRows {
			return fmt.Errorf("the result has over %d rows; filter it, or ask for the top few", MaxRows)
		}
		row := make([]any, statement.ColumnCount())
		for i := range row {
			size += 16
			switch statement.ColumnType(i) {
			case sqlite3.INTEGER:
				row[i] = statement.ColumnInt64(i)
			case sqlite3.FLOAT:
				if number := statement.ColumnFloat(i); !math.IsInf(number, 0) { // JSON has no infinity
					row[i] = number
				}
			case sqlite3.TEXT, sqlite3.BLOB:
				text := statement.ColumnText(i)
				row[i], size = strings.ToValidUTF8(text, "\uFFFD"), size+len(text)
			case sqlite3.NULL:
			}
			if size > maxResultBytes {
				return fmt.Errorf("the result is over %d MiB; ask for fewer rows or columns", maxResultBytes>>20)
			}
		}
		rows = append(rows, row)
		return nil
	})
	return rows, err
}
