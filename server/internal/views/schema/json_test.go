package schema

import "testing"

func TestParseSpec(t *testing.T) {
	if spec, err := ParseSpec(`{"table": "t", "top": 3}`); err != nil || spec.Table != "t" || spec.Top != 3 {
		t.Errorf("got %+v, %v", spec, err)
	}
	if _, err := ParseSpec(`{"table": "t", "measures": [{"feild": "n"}]}`); err == nil || err.Error() != `unknown field "feild"` {
		t.Errorf("an unknown key gave %v", err)
	}
}
