package files

import (
	"regexp"
	"strconv"
	"strings"
)

// LFSPointer is the placeholder that git stores for a file that is kept in Git LFS.
type LFSPointer struct {
	SHA256 string
	Size   int64
}

// ParseLFSPointer reports whether content is such a placeholder.
func ParseLFSPointer(content []byte) (LFSPointer, bool) {
	const maxBytes = 1024 // from the Git LFS specification
	if len(content) >= maxBytes || !strings.HasPrefix(string(content), "version https://git-lfs.github.com/spec/") {
		return LFSPointer{}, false
	}
	match := regexp.MustCompile(`\noid sha256:([0-9a-f]{64})\r?\nsize (\d+)`).FindSubmatch(content)
	if match == nil {
		return LFSPointer{}, false
	}
	size, err := strconv.ParseInt(string(match[2]), 10, 64)
	return LFSPointer{string(match[1]), size}, err == nil
}
