package engine

import "testing"

func TestMismatch(t *testing.T) {
	kindOf := func(_, column string) Kind {
		if kind, found := map[string]Kind{"due": TextDate, "paid": Date, "ts": Number}[column]; found {
			return kind
		}
		return Other
	}
	for _, sql := range []string{
		`due < :now`, `:now > t."due"`, `due >= 20240301`, `due >= 2024-03-01`, `due = 2024`, `due > 2024`, `paid >= 2024`, `:now - due > 86400`,
		`paid - due`, `a AND (due < unixepoch('now', '-3 days'))`, `due NOT BETWEEN 1 AND 2`, `due IN (2023, 2024)`, `date(due) < :now`,
		`coalesce(paid, due) < (:now - 5)`, `strftime('%Y', due) = 2024`, `ts >= '2024-03-01'`, `ts < date('now')`, `due < ts`,
		`SELECT * FROM t WHERE due < :now`, `sum(CASE WHEN due < :now THEN 1 END)`,
	} {
		if Mismatch(sql, kindOf) == nil {
			t.Errorf("%s passed", sql)
		}
	}
	for _, sql := range []string{
		`unixepoch(due) < :now`, `due < date('now', '-3 days')`, `due >= '2024-03-01' AND ts > 5`, `due >= 2024 AND due < 2025`, `due < paid`,
		`julianday(paid) - julianday(due) > 3.5`, `strftime('%s', due) - :now > 0`, `strftime('%Y', due) = '2024'`, `strftime('%Y', due) + 0 = 2024`,
		`due < 2024 || '-03'`, `due < a ->> '$.b'`, `substr(due, 1, 4) + 1`, `CAST(strftime('%m', due) AS INTEGER) = 3`, `due IS NOT NULL`,
		`SELECT due, * FROM t`, `SELECT * FROM (SELECT unixepoch(due) AS due FROM t) WHERE due < :now`, `CASE WHEN a THEN due ELSE -1 END`,
		`WITH u(due) AS (SELECT 1) SELECT due + 1 FROM u`, `ts < unixepoch('2024-03-01')`, `date(ts, 'unixepoch') = '2024-03-01'`, ``,
	} {
		if err := Mismatch(sql, kindOf); err != nil {
			t.Errorf("%s: %v", sql, err)
		}
	}
}
