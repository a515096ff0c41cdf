package rules

import "xmcplint/mapper"

// IsUsefulDescription reports whether the rule empty-description accepts a tool's description.
func IsUsefulDescription(tool *mapper.Tool) bool {
	_, isUseless := uselessDescription(tool)
	return !isUseless
}
