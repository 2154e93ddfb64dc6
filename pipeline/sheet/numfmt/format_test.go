package numfmt

import "testing"

func TestShow(t *testing.T) {
	const accounting = `_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)`
	const scaled = `[>=1000000]0.0,,"M";[>=1000]0.0,"K";0`
	for _, test := range []struct {
		code   string
		number float64
		want   string
	}{
		{"General", 0.30000000000000004, "0.3"}, {"", 123456789012, "123456789012"}, {"", 0.00001, "0.00001"}, {"@", -2.5, "-2.5"},
		{`General" kg"`, -2.5, "-2.5 kg"}, {"0.00", 1.005, "1.01"}, {"0.00", -0.001, "0.00"}, {"0", 2.5, "3"}, {"#.00", 0.5, ".50"},
		{"#,##0.00", -1234567.891, "-1,234,567.89"}, {"#,##0", 999.5, "1,000"}, {"0.0%", 0.1234, "12.3%"}, {"00000", 42, "00042"},
		{"000-00-0000", 123456789, "123-45-6789"}, {`#,##0.00\ [$€-1]`, 5, "5.00 €"}, {"0;[Red](0)", -3, "(3)"}, {";;;", 3, ""},
		{accounting, 1200, "$1,200.00"}, {accounting, -1200, "$(1,200.00)"}, {accounting, 0, "$-"},
		{scaled, 2_500_000, "2.5M"}, {scaled, 2500, "2.5K"}, {scaled, -25, "-25"},
		{"0.00E+00", 0.000123, "1.23E-04"}, {"0.0E+0", 9.99, "1.0E+1"}, {"##0.0E+0", 45123, "45.1E+3"},
		{"# ?/?", 2.5, "2 1/2"}, {"# ?/?", 2, "2"}, {"?/8", 0.5, "4/8"},
		{"yyyy-mm-dd hh:mm:ss", 45123.75, "2023-07-16 18:00:00"}, {"dddd, mmm d", 45123, "Sunday, Jul 16"}, {"d/m/yy", 59, "28/2/00"},
		{"d/m/yy", 61, "1/3/00"}, {"d/m/yy", -1, "-1"}, {"h:mm AM/PM", 0.5, "12:00 PM"}, {"[h]:mm", 1.5, "36:00"}, {"mm:ss.0", 0.001, "01:26.4"},
		{`[$-409]yyyy"年"m"月";@`, 45123, "2023年7月"},
	} {
		if got := Parse(test.code).Show(test.number, Epoch1900); got != test.want {
			t.Errorf("%v as %s = %q, want %q", test.number, test.code, got, test.want)
		}
	}
}

func FuzzShow(f *testing.F) {
	for _, code := range []string{`#,##0.0,,"M";(0%)`, "[<5]# ??/??;0.0E+00", "[h]:mm:ss.00 A/P", `[$€-1]dddd\ mmmm_)`} {
		f.Add(code, 1234.5)
	}
	f.Fuzz(func(t *testing.T, code string, number float64) {
		if text := Parse(code).Show(number, Epoch1904); len(text) > 30*maxCodeBytes {
			t.Errorf("%d bytes for one number", len(text))
		}
	})
}
