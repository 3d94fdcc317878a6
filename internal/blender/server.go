package blender

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"wfc/internal/value"
)

// IsServer reports whether an MCP server, by the name that it gives itself, is blender-ai-mcp.
func IsServer(name string) bool { return strings.HasPrefix(name, "blender-ai-mcp") }

// ModellingTool is a tool that the server lists unless it hides all of that kind.
const ModellingTool = "mesh_extrude_region"

// What to tell a user of that server.
const (
	HiddenToolsAdvice = "blender-ai-mcp hides the modelling tools unless it is started with MCP_SURFACE_PROFILE=legacy-flat"
	RouterWarning     = "the router of blender-ai-mcp is on: it adds calls of its own, and changes numbers without a word; start the server with ROUTER_ENABLED=false"
)

// Judge finds the failures that the server reports as an ordinary result, which is most of them.
type Judge struct {
	// These start where the server's own words do, since a user's may follow.
	failureText, routerStep *regexp.Regexp
	// printedKey finds the keys that can hold a failure in a result that the router has printed as Python does.
	printedKey *regexp.Regexp
}

// NewJudge returns one that can serve any number of calls.
func NewJudge() *Judge {
	return &Judge{
		failureText: regexp.MustCompile(`^(Blender Error:|Error|Invalid |Failed to |Validation error:|Unknown action|No 3D viewport|` +
			`(Object|Snapshot) '[^\n]*' (not found(\.|$| in )|is not a mesh))`),
		routerStep: regexp.MustCompile(`(?m)^\[Step \d+: [\w.-]+\] `),
		printedKey: regexp.MustCompile(`(?:(?:^| )(error|status)=|(?:^|payload=)\{'(error|message|status)': )('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")`),
	}
}

// Verdict is what a result of blender-ai-mcp says of its call.
type Verdict struct {
	// Failure is the server's words if the call has failed, and else "".
	Failure string
	// HasRouterSteps is set if the router has made calls of its own round it.
	HasRouterSteps bool
}

// Read takes the result of a call that the server has not marked as an error.
func (j *Judge) Read(result value.Value) Verdict {
	r := reading{Judge: j}
	r.Failure = r.failureIn(result)
	return r.Verdict
}

// reading is a verdict in the making.
type reading struct {
	*Judge
	Verdict
}

func (r *reading) failureIn(result value.Value) string {
	if inner, isWrapped := result.Get("result"); isWrapped && result.Len() == 1 {
		result = inner
	}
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
	if first, _, _ := strings.Cut(text, " "); strings.Contains(first, "=") && strings.Contains(text, " error=") || strings.HasPrefix(first, "{'") && !isUnderError {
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
		if key == "error" && content != "" || key == "status" && content == "failed" || key == "message" && r.failureText.MatchString(content) {
			return text
		}
	}
	return ""
}

// ReadLiveScene asks the server for its scene, and returns that as the content of a context file.
// call makes one call, and returns its result.
func ReadLiveScene(call func(tool string, arguments value.Value) (value.Value, error)) (value.Value, error) {
	var err error
	ask := func(tool, action, object string) (payload value.Value) {
		if err != nil {
			return payload
		}
		arguments := new(value.MapBuilder).Add("action", value.String(action))
		if object != "" {
			arguments.Add("object_name", value.String(object))
		}
		var result value.Value
		if result, err = call(tool, arguments.Map()); err == nil && result.Field("payload").Kind() != value.KindMap {
			err = fmt.Errorf("%s has answered without a payload: %s", tool, result.Brief())
		}
		return result.Field("payload")
	}
	var context value.MapBuilder
	add := func(name string, v value.Value) {
		if !v.IsNull() {
			context.Add(name, v)
		}
	}
	mode, selection := ask("scene_context", "mode", ""), ask("scene_context", "selection", "")
	if name := mode.Field("mode").AsString(); name != "" {
		add("mode", value.String(modeMeantBy(name)))
	}
	add("active_object", mode.Field("active_object"))
	add("selected_verts", selection.Field("edit_mode_vertex_count"))
	add("selected_edges", selection.Field("edit_mode_edge_count"))
	add("selected_faces", selection.Field("edit_mode_face_count"))
	if active := mode.Field("active_object").AsString(); active != "" {
		add("dimensions", ask("scene_inspect", "object", active).Field("dimensions"))
	}
	return context.Map(), err
}
