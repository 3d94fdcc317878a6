package run

import (
	"context"
	"errors"
	"fmt"

	"wfc/internal/blender"
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// LiveScene asks blender-ai-mcp for its scene, and returns that as the content of a context file.
func (r *Runner) LiveScene(ctx context.Context) (value.Value, error) {
	scene, err := blender.ReadLiveScene(func(tool string, arguments value.Value) (value.Value, error) {
		answer := r.call(ctx, tool, arguments, r.Timeout)
		if answer.Error != "" {
			return value.Value{}, fmt.Errorf("%s has failed: %s", tool, answer.Error)
		}
		return answer.Result, nil
	})
	if err == nil {
		return scene, nil
	}
	if !blender.IsServer(r.Server.Name) {
		err = errors.Join(err, fmt.Errorf("only blender-ai-mcp has a scene, and this server is %q", r.Server.Name))
	}
	return scene, fmt.Errorf("cannot read the live scene: %w", err)
}

// InScene returns a job whose context is a live scene.
func InScene(job compile.Job, scene value.Value) compile.Job {
	text := scene.String()
	at := (&diag.Source{Name: "<live scene>", Text: text, Inline: true}).Range(0, len(text))
	job.Inputs.Context = nil
	for name, v := range scene.Entries() {
		job.Inputs.Context = append(job.Inputs.Context, workflow.Setting{Name: name, Value: v, NameAt: at, At: at})
	}
	return job
}
