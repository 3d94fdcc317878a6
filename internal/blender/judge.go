package blender

import (
	"cmp"
	"regexp"
	"strings"

	"wfc/internal/value"
)

// Judge finds the failures that the server reports as an ordinary result, which is most of them.
type Judge struct {
	// These start where the server's own words do, since a user's may follow.
	failureText, routerStep *regexp.Regexp
	// timeout finds, in a failure, that the server has stopped waiting for Blender.
	timeout *regexp.Regexp
	// printedKey finds the keys that can hold a failure in a result that the router has printed as Python does.
	printedKey *regexp.Regexp
}

// NewJudge returns one that can serve any number of calls.
func NewJudge() *Judge {
	return &Judge{
		failureText: regexp.MustCompile(`^(Blender Error:|Error|Invalid |Failed to |Validation error:|Unknown action|No 3D viewport|` +
			`(Object|Snapshot) '[^\n]*' (not found(\.|$| in )|is not a mesh))`),
		routerStep: regexp.MustCompile(`(?m)^\[Step \d+: [\w.-]+\] `),
		timeout:    regexp.MustCompile(`(^|: )(Addon execution|RPC client) timeout after [\d.]+s`),
		printedKey: regexp.MustCompile(`(?:(?:^| )(error|status)=|(?:^|payload=)\{'(error|message|status)': )('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")`),
	}
}

// Verdict is what a result of blender-ai-mcp says of its call.
type Verdict struct {
	// Failure is the server's words if the call has failed, and else "".
	Failure string
	// HasRouterSteps is set if the router has made calls of its own around it.
	HasRouterSteps bool
}

// Read takes the result of a call that the server has not marked as an error.
func (j *Judge) Read(result value.Value) Verdict {
	r := reading{Judge: j}
	r.Failure = r.failureIn(result)
	return r.Verdict
}

// IsTimeout reports whether the text of a failure says that the server has stopped waiting. Blender then still makes the call.
func (j *Judge) IsTimeout(failure string) bool { return j.timeout.MatchString(failure) }

// reading is a verdict in the making.
type reading struct {
	*Judge
	Verdict
}

func (r *reading) failureIn(result value.Value) string {
	result = unwrap(result)
	if text := result.AsString(); result.Kind() == value.KindString {
		return r.failureInText(text, false)
	}
	payload := result.Field("payload")
	failure := cmp.Or(
		r.failureInText(result.Field("error").AsString(), true),
		r.failureInText(payload.Field("error").AsString(), true),
		r.failureInText(payload.Field("message").AsString(), false),
	)
	if failure == "" && result.Field("status").AsString() == "failed" {
		return "the server gives the status failed: " + result.Brief()
	}
	return failure
}

// failureInText takes text that is, or is not, under the key error. The router puts the steps of a success there too.
func (r *reading) failureInText(text string, isUnderError bool) string {
	if steps := r.routerStep.Split(text, -1); len(steps) > 1 && (steps[0] == "" || !isUnderError) {
		r.HasRouterSteps = true
		for _, step := range steps {
			if r.failureInText(step, false) != "" {
				return text
			}
		}
		return ""
	}
	if r.failureText.MatchString(text) {
		return text
	}
	if first, _, _ := strings.Cut(text, " "); strings.Contains(first, "=") && strings.Contains(text, " error=") ||
		strings.HasPrefix(first, "{'") && !isUnderError {
		return r.failureInPrinted(text)
	}
	if isUnderError {
		return text
	}
	if data, err := value.FromJSON(text); err == nil && data.Kind() == value.KindMap {
		return r.failureIn(data)
	}
	return ""
}

// failureInPrinted reads a result in Python's own form: action='all' payload={'message': 'Selected all'} error=None.
func (r *reading) failureInPrinted(text string) string {
	for _, match := range r.printedKey.FindAllStringSubmatch(text, -1) {
		key, content := match[1]+match[2], match[3][1:len(match[3])-1]
		if key == "error" && content != "" || key == "status" && content == "failed" ||
			key == "message" && r.failureText.MatchString(content) {
			return text
		}
	}
	return ""
}
