package contract

import (
	"slices"

	"xmcplint/lint"
	"xmcplint/mapper"
)

// pairing answers which of today's tools have to do with an old one.
type pairing struct {
	old, current *List
	// sourceToday has what each old listener or app has become, and formerSource is its reverse.
	sourceToday, formerSource map[lint.SourceID]lint.SourceID
	// alternatives are the other new files or folders that a moved one may have become. Any of them may be the real one.
	alternatives map[lint.SourceID][]lint.SourceID

	// contenders are the tools that could win each name on the gateway today. oldContenders counts the old ones.
	contenders    map[string][]*mapper.Tool
	oldContenders map[string]int
	wasServed     map[nameInSource]bool

	// These index the current list.
	optedIn, candidates      operations
	functions, droppedByName map[nameInSource]*mapper.Tool
	isReported               map[*mapper.Tool]bool
	// inAnyApp has the tools of all apps, by name.
	inAnyApp map[string]*mapper.Tool
	// inNewListeners has the tools of listeners that the old list doesn't have, by route and handler.
	inNewListeners map[[2]string]*mapper.Tool
}

type nameInSource struct {
	source lint.SourceID
	name   string
}

func nameOf(tool *mapper.Tool) nameInSource {
	return nameInSource{lint.SourceOf(tool.Origin), tool.Name}
}

func newPairing(old, current *List) *pairing {
	p := &pairing{
		old: old, current: current,
		sourceToday: lint.Successors(old.sources(), current.sources()), formerSource: map[lint.SourceID]lint.SourceID{},
		contenders: map[string][]*mapper.Tool{}, oldContenders: map[string]int{}, wasServed: map[nameInSource]bool{},
		optedIn: indexOperations(current.Tools), candidates: indexOperations(current.Candidates),
		functions: map[nameInSource]*mapper.Tool{}, droppedByName: map[nameInSource]*mapper.Tool{},
		isReported: map[*mapper.Tool]bool{}, alternatives: map[lint.SourceID][]lint.SourceID{},
		inAnyApp: map[string]*mapper.Tool{}, inNewListeners: map[[2]string]*mapper.Tool{},
	}
	p.pairApps()
	for was, is := range p.sourceToday {
		p.formerSource[is] = was
	}
	p.findAlternativeListeners()
	for _, tool := range append(old.servable(old.Tools), old.servable(old.background)...) {
		if tool.Origin.Kind == mapper.ListenerOperation {
			p.oldContenders[tool.Name]++
			p.wasServed[nameOf(tool)] = true
		}
	}
	for _, tool := range current.Tools {
		p.isReported[tool] = true
		p.index(tool)
	}
	for _, tool := range current.servable(current.background) {
		p.contenders[tool.Name] = append(p.contenders[tool.Name], tool)
	}
	return p
}

func (p *pairing) index(tool *mapper.Tool) {
	_, hadSource := p.formerSource[lint.SourceOf(tool.Origin)]
	if tool.Origin.Kind == mapper.ListenerOperation && !hadSource && p.current.isMeantForAgents(tool) {
		p.inNewListeners[[2]string{lint.Route(tool.Origin), tool.Handler.Name}] = tool
	}
	switch {
	case !p.current.mayServe(tool):
		p.droppedByName[nameOf(tool)] = tool
	case tool.Origin.Kind != mapper.Function:
		p.contenders[tool.Name] = append(p.contenders[tool.Name], tool)
	default:
		p.functions[nameOf(tool)], p.inAnyApp[tool.Name] = tool, tool
	}
}

// whereToday returns the origin that an old operation would have in the successor of its listener.
func (p *pairing) whereToday(origin mapper.Origin) mapper.Origin {
	if id, found := p.sourceToday[lint.SourceOf(origin)]; found {
		origin.File, origin.Slug, origin.Version = id.File, id.Slug, id.Version
	}
	return origin
}

func (p *pairing) isInSameSource(old, current *mapper.Tool) bool {
	return p.sourceToday[lint.SourceOf(old.Origin)] == lint.SourceOf(current.Origin)
}

// functionNamedLike returns the function with an old tool's name in the successor of its app, or nil.
func (p *pairing) functionNamedLike(old *mapper.Tool) *mapper.Tool {
	if old.Origin.Kind == mapper.Served { // a server's list doesn't say which app it comes from
		return p.inAnyApp[old.Name]
	}
	return p.functions[nameInSource{p.sourceToday[lint.SourceOf(old.Origin)], old.Name}]
}

// canReplace reports whether a tool is as sure to be on the gateway as the old one with its name was.
func (p *pairing) canReplace(current, old *mapper.Tool) bool {
	facts := p.current.factsOf(current)
	successor, sourceRemains := p.sourceToday[lint.SourceOf(old.Origin)]
	switch {
	case old.Origin.Kind == mapper.Served || facts.deployment == lint.Deployed:
		return true
	case p.isInSameSource(old, current):
		return !p.isNoLongerListed(old, current)
	case facts.deployment == lint.MaybeDeployed:
		return false
	}
	// No config says which files are deployed. Of two documents for one listener, either may be the real one.
	mayBeCopy := facts.isBundle || current.Origin.Slug == successor.Slug && current.Origin.Version == successor.Version
	return !sourceRemains || !mayBeCopy
}

func (p *pairing) findAlternativeListeners() {
	for _, id := range p.current.listenerOrder {
		if _, hadSource := p.formerSource[id]; hadSource || p.current.listeners[id].deployment != lint.Presumed {
			continue
		}
		for was, is := range p.sourceToday {
			if was.File != is.File && was.Slug == id.Slug && was.Version == id.Version {
				p.alternatives[was] = append(p.alternatives[was], id)
			}
		}
	}
}

// alternativeWithout returns the file of an alternative that lacks an old tool's name, or "".
func (p *pairing) alternativeWithout(old *mapper.Tool) string {
	for _, id := range p.alternatives[lint.SourceOf(old.Origin)] {
		isInIt := func(tool *mapper.Tool) bool { return lint.SourceOf(tool.Origin) == id }
		if p.functions[nameInSource{id, old.Name}] == nil && !slices.ContainsFunc(p.contenders[old.Name], isInIt) {
			return id.File
		}
	}
	return ""
}

func (p *pairing) isNoLongerListed(old, current *mapper.Tool) bool {
	return p.current.factsOf(current).deployment == lint.MaybeDeployed && p.old.factsOf(old).deployment != lint.MaybeDeployed
}

// isNewRival reports whether a reported tool's listener could not win the name before, or was not known to be deployed.
func (p *pairing) isNewRival(tool *mapper.Tool) bool {
	former := p.formerSource[lint.SourceOf(tool.Origin)]
	isNewlyListed := p.old.listeners[former].deployment == lint.MaybeDeployed && p.current.factsOf(tool).deployment == lint.Deployed
	return p.isReported[tool] && (!p.wasServed[nameInSource{former, tool.Name}] || isNewlyListed)
}
