package lint

import (
	"slices"

	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/workflow"
	"wfc/internal/resolve"
	"wfc/internal/value"
)

// unusedParameters warns of parameters that are never read. Call it after the sweep, since some reads show only in an expansion: "{size}
// + 1" reads the parameter width if size is the text "width".
func (c *checker) unusedParameters() {
	for _, w := range c.top.Files() {
		if slices.ContainsFunc(w.Files(), func(file *workflow.Workflow) bool { return file.Broken }) ||
			mayReadAnything(w) || c.OnlyText && splicesText(w) {
			continue
		}
		for _, p := range w.Parameters {
			if !w.Mentions(p.Name) && !c.read[p] {
				c.add(diag.Warningf(diag.UnusedParameter, p.At, "the parameter %q is never read", p.Name))
			}
		}
	}
}

func mayReadAnything(w *workflow.Workflow) bool {
	return w.Scripted || slices.ContainsFunc(w.References, func(read workflow.Reference) bool {
		isWholeScope := expr.IsParameterPrefix(read.Name) && read.Member == "" && !w.Declares(read.Name)
		return read.Certainty != expr.Named || isWholeScope
	})
}

func (f *file) defaultMismatches() {
	for _, p := range f.Parameters {
		if p.Default == nil || p.Preset == nil || p.Default.Value.IsNull() || value.Near(p.Take(p.Default), p.Take(p.Preset), 0) {
			continue
		}
		f.add(diag.Warningf(diag.DefaultMismatch, p.Default.At, "this default of %s is never used", p.Name).
			Notef("defaults gives it %s on line %d, and that wins", p.Take(p.Preset).Brief(), p.Preset.At.From().Line))
	}
}

func (f *file) shadowedNames(step *workflow.Step) {
	var locals []workflow.Local
	if step.Loop != nil {
		locals = append(slices.Clone(step.Loop.Variables), step.Loop.Index)
	}
	for _, let := range step.Let {
		locals = append(locals, let.Local)
	}
	for _, local := range locals {
		p := f.Parameter(local.Name)
		if p == nil || local.Name == "" {
			continue
		}
		diagnostic := diag.Warningf(diag.ShadowedName, local.At, "%q hides the parameter of that name", local.Name).
			Notef("the parameter is declared on line %d", p.At.From().Line)
		if local.At.IsZero() {
			diagnostic.Place(step.Loop.At).Notef("a loop without a variable binds item and index")
		}
		f.add(diagnostic)
	}
}

func (f *file) impossibleComparisons(site *workflow.Site) {
	for facts := range site.Facts() {
		for _, comparison := range facts.Comparisons {
			p := f.Parameter(resolve.Subject(f.Workflow, &comparison.Read))
			if p == nil || comparison.IsOrder || comparison.Read.Binding.Kind == expr.Local || p.Allows(comparison.Literal) {
				continue
			}
			if comparison.Read.Use != expr.Printed || !slices.Contains(p.EnumTexts(), comparison.Literal.PythonString()) {
				f.add(diag.Warningf(diag.ImpossibleComparison, comparison.Range(), "%s is never %s", p.Name, comparison.Literal.Brief()).
					Notef("its values are %s", p.DescribeEnum()).Suggest(comparison.Literal.PythonString(), p.EnumTexts))
			}
		}
	}
}
