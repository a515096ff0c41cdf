package lint

import "slices"

// Combine joins the results of separate projects for one report. Their tool names are not compared with each other.
// Each [Listener.Index] still refers to its own project, and only the parts can serve as [Project.Previous].
func Combine(parts ...*Result) *Result {
	if len(parts) == 1 {
		return parts[0]
	}
	all := &Result{parts: parts}
	for _, part := range parts {
		all.Listeners, all.Apps = append(all.Listeners, part.Listeners...), append(all.Apps, part.Apps...)
		all.Findings, all.WithIgnored = append(all.Findings, part.Findings...), append(all.WithIgnored, part.WithIgnored...)
		all.Collisions = append(all.Collisions, part.Collisions...)
		all.Failures, all.Ignored = append(all.Failures, part.Failures...), all.Ignored+part.Ignored
	}
	all.Findings, all.WithIgnored = withoutRepeatsOfApps(all.Findings, all.Apps), withoutRepeatsOfApps(all.WithIgnored, all.Apps)
	sortFindings(all.Findings)
	return all
}

// withoutRepeatsOfApps is needed because the apps of separate projects can share a file too.
func withoutRepeatsOfApps(findings []*Finding, apps []*App) []*Finding {
	var ofApps, others []*Finding
	for _, f := range findings {
		if slices.ContainsFunc(apps, func(app *App) bool { return app.Folder == f.Source }) {
			ofApps = append(ofApps, f)
		} else {
			others = append(others, f)
		}
	}
	return append(others, withoutRepeats(ofApps)...)
}
