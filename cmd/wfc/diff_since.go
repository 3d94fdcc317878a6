package main

import (
	"context"
	"errors"

	"wfc/internal/analysis/diff"
	"wfc/internal/files"
)

func (a *app) diffSince(ctx context.Context, o *diffOptions, paths []string) error {
	if o.oldSets != nil || o.newSets != nil || o.since == "" {
		return errors.New("--since takes a revision, such as origin/main, and goes with neither --old-set nor --new-set")
	}
	o.compiler.TakesCallLists = false
	var request diff.Request
	if err := a.applyDiffFlags(ctx, o, &request); err != nil {
		return err
	}
	review, err := diff.Since(ctx, o.since, paths, a.disk, request)
	if err != nil {
		return err
	}
	a.show(review.UnknownArguments)
	for i := range review.Files {
		file := &review.Files[i]
		for _, failure := range file.Failures {
			flagWording().Apply(failure.Diagnostics)
		}
		if file.Result != nil {
			a.showRemarks(file.Result, file.Path()+": ")
		}
	}
	switch o.format.value {
	case "json":
		err = files.Describe("write", "standard output", review.WriteJSON(a.stdout, o.summary))
	case "markdown":
		err = a.print(review.Markdown(o.summary))
	default:
		err = a.print(review.Text(a.palette(a.stdout), o.summary))
	}
	if err == nil && (o.exitCode && review.Differs() || o.failOnBreaking && review.Breaks()) {
		return exitFailed
	}
	return err
}
