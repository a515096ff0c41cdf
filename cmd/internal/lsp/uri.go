package lsp

import (
	"net/url"
	"path/filepath"
	"runtime"
	"strings"
)

// pathOf returns "" for a URI that is not a file, such as an untitled buffer.
func pathOf(uri string) string {
	parsed, err := url.Parse(uri)
	if err != nil || parsed.Scheme != "file" {
		return ""
	}
	path := parsed.Path
	if runtime.GOOS == "windows" {
		path = strings.TrimPrefix(path, "/")
		if parsed.Host != "" {
			path = "//" + parsed.Host + "/" + path
		}
	}
	return filepath.Clean(filepath.FromSlash(path))
}

func uriOf(path string) string {
	uri := url.URL{Scheme: "file", Path: filepath.ToSlash(path)}
	if share, isShare := strings.CutPrefix(uri.Path, "//"); isShare {
		uri.Host, uri.Path, _ = strings.Cut(share, "/")
	}
	uri.Path = "/" + strings.TrimPrefix(uri.Path, "/")
	return uri.String()
}
