package studio

import (
	"context"

	"wfc/internal/analysis/explain"
	"wfc/internal/analysis/outline"
	"wfc/internal/diag"
	"wfc/internal/lang/flow"
)

// callsOnPage is how many of a step's calls the inspector lists at once.
const callsOnPage = 50

type callsRequest struct {
	Inputs Inputs `json:"inputs"`
	Step   string `json:"step"` // its key
	// Subject, if set, is the object that the call to explain is about. It outlasts a change of the inputs, which numbers do not.
	Subject string `json:"subject"`
	// Of several such calls, the one to explain has this number, or this position among the step's own. Otherwise it is the first.
	Number   int `json:"number"`
	Position int `json:"position"`
}

// stepCalls is the calls of one step, with the explanation of one.
type stepCalls struct {
	Step    string   `json:"step"`
	Reasons []string `json:"reasons"`
	// Calls is the page that has Chosen. Before counts those on the earlier pages, and Count all.
	Calls  []callNote `json:"calls"`
	Before int        `json:"before"`
	Count  int        `json:"count"`
	// Chosen is nil if no call is about the subject.
	Chosen *explain.Call `json:"chosen"`
}

// calls returns nil if the step is gone, or the files cannot be expanded.
func (s *Server) calls(ctx context.Context, p *project, q callsRequest) (*stepCalls, error) {
	n := p.node(q.Step)
	if n == nil || !p.canExpand() {
		return nil, nil
	}
	job, err := p.jobFor(ctx, q.Inputs)
	if err != nil {
		return nil, err
	}
	found, chosen := &stepCalls{Step: n.Key, Reasons: []string{}}, 0
	all := []callNote{}
	o, err := outline.Build(ctx, job, new(diag.List), func(o *outline.Outline, call *flow.Call, step *outline.Step) {
		if !o.Counterpart(n.step).Contains(step) {
			return
		}
		note := noteOf(call, o.Calls, nil)
		isAsked := note.Number == q.Number || q.Number == 0 && len(all) == q.Position
		if (q.Subject == "" || note.Subject == q.Subject) && (found.Chosen == nil || isAsked) {
			found.Chosen, chosen = new(explain.TraceCall(o, call)), len(all)
		}
		all = append(all, note)
	})
	found.Before, found.Count = chosen/callsOnPage*callsOnPage, len(all)
	found.Calls = all[found.Before:min(len(all), found.Before+callsOnPage)]
	if step := o.Counterpart(n.step); step != nil {
		found.Reasons = append(found.Reasons, explain.Reasons(step)...)
	}
	return found, err
}
