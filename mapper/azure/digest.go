package azure

import (
	"path"
	"slices"

	"xmcplint/mapper"
	"xmcplint/mapper/azure/internal/binding"
	"xmcplint/mapper/azure/internal/source"
	"xmcplint/mapper/document"
)

// This file gives diff a way to notice a change in what can't be resolved.

// UnknownDigest is the [App.SourceDigest] of an app with a source file that can't be opened.
const UnknownDigest = "unknown"

// addDigests sets the digest of the app if it may have unseen tools, and that of each tool in hidden.
func (a *App) addDigests(declared declarations, hidden []*mapper.Tool) {
	a.SourceDigest = declared.unseenDigest
	if declared.Digest == nil || len(hidden) == 0 && len(declared.Gaps) == 0 {
		return
	}
	known := map[document.Span]bool{}
	for _, tool := range a.Tools {
		known[tool.At] = true
	}
	for _, tool := range hidden { // a helper function may register several tools from one place
		delete(known, tool.At)
	}
	digest := declared.Digest(known)
	for _, tool := range hidden {
		tool.SourceDigest = digest
	}
	if len(declared.Gaps) > 0 && a.SourceDigest != UnknownDigest {
		a.SourceDigest = source.Digest(declared.unseenDigest, digest)
	}
}

// registrationDigest returns a digest of why a tool may not be registered, or "" if it always is.
func registrationDigest(trigger *binding.Trigger) string {
	var texts []string
	for _, doubt := range trigger.Doubts {
		switch {
		case doubt.Cause == binding.Conditional:
			texts = append(texts, source.WithoutSpaces(doubt.At))
		case doubt.Cause.IsAboutRegistration():
			texts = append(texts, doubt.Cause.Key)
		}
	}
	if len(texts) == 0 {
		return ""
	}
	return source.Digest(append(texts, trigger.ConditionCode)...)
}

func isDataFile(name string) bool {
	return slices.Contains([]string{".json", ".yaml", ".yml", ".toml", ".txt"}, path.Ext(name)) && !MayHoldSecrets(name)
}

// dataFiles implements [source.App.DataFiles].
func (r *reader) dataFiles(names []string) []*document.Source {
	names = slices.DeleteFunc(names, func(name string) bool { return !isDataFile(name) })
	if len(names) == 0 {
		return nil
	}
	found := r.namesIn(r.Folder, maxSourceDepth, func(entry string) bool { return slices.Contains(names, entry) })
	slices.Sort(found)
	var files []*document.Source
	for _, name := range found {
		if file := r.readText(name); file != nil {
			files = append(files, file)
		}
	}
	return files
}
