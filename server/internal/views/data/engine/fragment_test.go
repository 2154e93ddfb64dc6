package engine

import "testing"

func TestFragment(t *testing.T) {
	mark := func(table, column string, inSubquery bool) string {
		if column != "a" || inSubquery {
			return ""
		}
		return "<" + table + ">"
	}
	for sql, want := range map[string]string{
		`a + "a" + t.a + a(1) + 'a;)' -- a`: `<> + <> + <t> + a(1) + 'a;)'`,
		`(SELECT a) + (a) /* ) */ + :now`:   `(SELECT a) + (<>) + :now`,
		`1) + (2`:                           "", `(1`: "", `1; 2`: "", `'open`: "", `?`: "", `:other`: "", `a.)`: "",
	} {
		if got, err := Fragment(sql, mark); got != want || (err != nil) != (want == "") {
			t.Errorf("%s gave %q, %v", sql, got, err)
		}
	}
}

func FuzzFragment(f *testing.F) {
	f.Add(`sum("a""b") / [c] -- d` + "\n" + `+ x'00' /* e`)
	f.Fuzz(func(t *testing.T, sql string) {
		once, err := Fragment(sql, func(string, string, bool) string { return "" })
		if err != nil {
			return
		}
		_ = Mismatch(once, func(string, string) Kind { return Date }) // which must not panic
		if _, err := Fragment("("+once+")", nil); err != nil {
			t.Errorf("%q became %q, which brackets do not hold: %v", sql, once, err)
		}
	})
}
