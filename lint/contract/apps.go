package contract

import (
	"cmp"
	"fmt"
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

func settingsOf(app *lint.App) *appSettings {
	if app.Host == nil || app.Host.Err != nil {
		return &appSettings{IsListed: app.IsListed}
	}
	section := app.Host.Root.Folded("extensions", "mcp")
	level := strings.TrimSpace(section.Folded("system", "webhookAuthorizationLevel").Scalar())
	return &appSettings{app.IsListed, section.Folded("instructions").Scalar(), cmp.Or(level, "System")}
}

// compareApp takes the tools that the app served in the base. Each app is a server of its own.
func (d *differ) compareApp(was *Source, served []*mapper.Tool) {
	is := cmp.Or(d.matches.Head[was], &Source{})
	d.compareUnseenCode(was, is)
	for _, old := range served {
		switch current := d.toolIn(is, old.Name); {
		case isNoLongerListed(was, is):
			d.explainLoss(old)
		case old.Unresolved && d.accountForUnresolved(old):
		case current != nil:
			d.compareTools(old, current)
		case d.couldNotStart(was, d.sameOperation(old)):
			d.isCompared[d.sameOperation(old)] = true
		case !d.accountForUnknownName(old):
			d.explainLoss(old)
		}
	}
	if was.settings != nil && is.settings != nil {
		d.compareSettings(was.File, *was.settings, *is.settings)
	}
}

func (d *differ) compareSettings(app string, was, is appSettings) {
	was.IsListed = is.IsListed
	switch {
	case was == is:
		return
	case was.AuthorizationLevel == "" || is.AuthorizationLevel == "":
		d.addChange(Change{Kind: NotCompared, Tool: app, Breaking: was.AuthorizationLevel == "" && is.AuthorizationLevel != "",
			Message: "its settings are not compared, because one of the two host.json files can't be read"})
		return
	case !strings.EqualFold(was.AuthorizationLevel, is.AuthorizationLevel):
		effect := "clients need another key"
		if strings.EqualFold(is.AuthorizationLevel, "Anonymous") {
			effect = "anyone can call its tools"
		}
		d.addChange(Change{Kind: AuthorizationChanged, Tool: app, Breaking: true, Message: fmt.Sprintf(
			"the authorization level in host.json is now %s, not %s, so %s",
			wording.Quote(is.AuthorizationLevel), wording.Quote(was.AuthorizationLevel), effect)})
	}
	if was.Instructions != is.Instructions {
		d.addChange(Change{Kind: InstructionsChanged, Tool: app,
			Message: describeNewText("the text of the instructions in host.json", was.Instructions, is.Instructions)})
	}
}

func (d *differ) compareVisibility(old, current *mapper.Tool) {
	switch {
	case old.HiddenFromModel == current.HiddenFromModel:
	case old.HiddenFromModel:
		d.add(old, Added, "the model now sees it; before, only the app's user interface could call it")
	case d.base.sourceOf[old].settings != nil:
		d.addBreaking(old, Hidden, `the model no longer sees it, because its visibility doesn't include "model"`)
	default:
		d.add(old, NotCompared, "the model doesn't see it, and the base doesn't say whether it did")
	}
}
