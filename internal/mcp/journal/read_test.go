package journal

import (
	"strings"
	"testing"
)

const written = `{"wfc_journal":1,"workflow":"job.yaml"}
{"sent":1,"tool":"a","params":{}}
{"ended":1,"status":"failed","error":"no"}
{"sent":1,"tool":"a","params":{}}
{"ended":1,"status":"ok","result":"é"}
{"sent":2,"tool":"b","params":{}}
{"ended":2,"status":"ok","result":1}
{"complete":true}
`

func TestCutAnywhere(t *testing.T) {
	for size := range len(written) + 1 {
		r, whole, err := read([]byte(written[:size]))
		kept := strings.Count(string(whole), `"status":"ok"`)
		if finished, _ := r.Split(); err != nil || len(finished) != kept || !strings.HasSuffix("}"+strings.TrimSpace(string(whole)), "}") {
			t.Fatalf("cut at %d: %d finished, error %v, kept %q", size, len(finished), err, whole)
		}
		if lost := written[len(whole):size]; strings.Contains(lost, "\n") {
			t.Fatalf("cut at %d: it dropped the whole line %q", size, lost)
		}
	}
}

func TestAsSaved(t *testing.T) {
	for text, wantError := range map[string]string{
		"\uFEFF" + strings.ReplaceAll(written, "\n", "\r\n\r\n"): "",
		strings.Replace(written, `{"sent":2`, `{"sen`, 1):        "line 6 is damaged",
		strings.Replace(written, `{"sent":2`, `{"sent":3`, 1):    "line 6 is damaged",
		strings.Replace(written, `l":1`, `l":2`, 1):              "version 2",
		strings.ReplaceAll(written, "\n", "\r"):                  "no journal",
		"a shopping list":                                        "no journal",
	} {
		r, _, err := read([]byte(text))
		if wantError == "" && (err != nil || len(r.Calls) != 2 || !r.IsComplete) || wantError != "" && (err == nil || !strings.Contains(err.Error(), wantError)) {
			t.Errorf("%q: got %v, want %q", text, err, wantError)
		}
	}
}
