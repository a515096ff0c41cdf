package contract

import (
	"cmp"
	"slices"

	"xmcplint/lint"
	"xmcplint/mapper"
)

// pairing answers which of today's tools have to do with an old one.
type pairing struct {
	old, current *List
	// sourceToday has what each old listener or app has become, and formerSource is its reverse.
	sourceToday, formerSource map[lint.SourceID]lint.SourceID

	// contenders are the tools that could win each name on the gateway today. oldContenders counts the old ones.
	contenders    map[string][]*mapper.Tool
	oldContenders map[string]int
	wasServed     map[nameInSource]bool

	// These index the current list.
	optedIn, candidates      operations
	functions, droppedByName map[nameInSource]*mapper.Tool
	isReported               map[*mapper.Tool]bool
	// inNewApps has the tools of apps that the old list doesn't have, by name.
	inNewApps map[string]*mapper.Tool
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
		isReported: map[*mapper.Tool]bool{},
		inNewApps:  map[string]*mapper.Tool{}, inNewListeners: map[[2]string]*mapper.Tool{},
	}
	for was, is := range p.sourceToday {
		p.formerSource[is] = was
	}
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
		p.functions[nameOf(tool)] = tool
		if !hadSource {
			p.inNewApps[tool.Name] = tool
		}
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

// functionNamedLike returns the function with an old tool's name in the same app or, since apps move, in a new one.
func (p *pairing) functionNamedLike(old *mapper.Tool) *mapper.Tool {
	return cmp.Or(p.functions[nameOf(old)], p.inNewApps[old.Name])
}

// standsIn reports whether a tool is as sure to be on the gateway as the old one with its name was.
func (p *pairing) standsIn(current, old *mapper.Tool) bool {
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

// possibleSuccessorWithout finds a listener that lacks an old tool's name, although the tool's file may have moved there.
func (p *pairing) possibleSuccessorWithout(old *mapper.Tool) (other lint.SourceID, found bool) {
	if p.whereToday(old.Origin).File == old.Origin.File {
		return other, false
	}
	for _, id := range p.current.listenerOrder {
		_, hadSource := p.formerSource[id]
		isInIt := func(tool *mapper.Tool) bool { return lint.SourceOf(tool.Origin) == id }
		if id.Slug == old.Origin.Slug && id.Version == old.Origin.Version && !hadSource &&
			p.current.listeners[id].deployment == lint.Presumed && !slices.ContainsFunc(p.contenders[old.Name], isInIt) {
			return id, true
		}
	}
	return other, false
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
