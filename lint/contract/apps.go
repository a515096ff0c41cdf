package contract

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/wording"
)

// appSettings are those that matter to agents.
type appSettings struct {
	IsListed bool `json:"listed,omitzero"`
	// These two are from host.json, and are empty if it can't be read.
	Instructions       string `json:"instructions,omitempty"`
	AuthorizationLevel string `json:"authorizationLevel,omitempty"`
}

func settingsOf(app *lint.App) appSettings {
	if app.Host == nil || app.Host.Err != nil {
		return appSettings{IsListed: app.IsListed}
	}
	section := app.Host.Root.Folded("extensions", "mcp")
	level := strings.TrimSpace(section.Folded("system", "webhookAuthorizationLevel").Scalar())
	return appSettings{app.IsListed, section.Folded("instructions").Scalar(), cmp.Or(level, "System")}
}

// recordsAppOf is false for a server's list, and for a snapshot from before settings and visibility were saved.
func (l *List) recordsAppOf(tool *mapper.Tool) bool {
	_, isRecorded := l.apps[tool.Origin.File]
	return isRecorded
}

func (d *differ) compareAppSettings() {
	for _, app := range slices.Sorted(maps.Keys(d.old.apps)) {
		add := func(kind Kind, message string) {
			d.changes = append(d.changes, Change{Kind: kind, Tool: app, Message: message})
		}
		was := d.old.apps[app]
		is, exists := d.current.apps[d.appToday(app)]
		was.IsListed = is.IsListed
		switch {
		case !exists || was == is:
			continue
		case was.AuthorizationLevel == "" || is.AuthorizationLevel == "":
			add(NotCompared, "its settings are not compared, because one of the two host.json files can't be read")
			continue
		case !strings.EqualFold(was.AuthorizationLevel, is.AuthorizationLevel):
			add(AuthorizationChanged, "the authorization level in host.json is now "+
				wording.Quote(is.AuthorizationLevel)+", not "+wording.Quote(was.AuthorizationLevel))
		}
		if was.Instructions != is.Instructions {
			add(InstructionsChanged, "the instructions in host.json are now "+wording.Quote(is.Instructions))
		}
	}
}

const visibilityNotRecorded = "If an earlier xmcplint saved the snapshot, it has no visibility and nothing may have changed; " +
	"then save it again"

func (d *differ) compareVisibility(old, current *mapper.Tool) {
	switch {
	case old.HiddenFromModel == current.HiddenFromModel:
	case old.HiddenFromModel:
		d.add(old, Added, "the model now sees it; before, only the app's user interface could call it")
	case d.old.recordsAppOf(old):
		d.addBreaking(old, Hidden, `the model no longer sees it, because its visibility doesn't include "model"`)
	default:
		d.addBreaking(old, Hidden,
			`the model doesn't see it, because its visibility doesn't include "model". `+visibilityNotRecorded)
	}
}
