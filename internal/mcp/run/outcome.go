package run

import (
	"time"

	"wfc/internal/lang/flow"
	"wfc/internal/value"
)

// Status is how a call ended.
type Status string

// The statuses.
const (
	OK Status = "ok"
	// Skipped is a failure with on_failure: skip, or a call that was not sent because its dependency failed.
	Skipped     Status = "skipped"
	Failed      Status = "failed"
	Interrupted Status = "interrupted"
)

// Outcome is what became of one call.
type Outcome struct {
	Number   int // from 1
	Call     *flow.Call
	Status   Status
	Attempts int
	Duration time.Duration
	Error    string
	// Result is what results. reads: for any status but OK, {"error": Error}.
	Result value.Value
	// Attachments describe the content that is not text. Its bytes are not kept.
	Attachments []value.Value
}

// AppendJSON writes the outcome as one line.
func (o *Outcome) AppendJSON(out []byte) []byte {
	line := new(value.MapBuilder).Add("call", value.Int(int64(o.Number))).Add("tool", value.String(o.Call.Tool()))
	if id := o.Call.ID(); id != "" {
		line.Add("id", value.String(id))
	}
	line.Add("params", o.Call.Params()).Add("status", value.String(string(o.Status))).Add("attempts", value.Int(int64(o.Attempts)))
	line.Add("seconds", value.Float(float64(o.Duration.Milliseconds())/1000))
	if o.Status == OK {
		line.Add("result", o.Result)
	} else {
		line.Add("error", value.String(o.Error))
	}
	if o.Attachments != nil {
		line.Add("attachments", value.List(o.Attachments...))
	}
	return append(value.AppendJSON(out, line.Map()), '\n')
}
