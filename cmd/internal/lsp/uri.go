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
		if path = strings.TrimPrefix(path, "/"); parsed.Host != "" {
			path = "//" + parsed.Host + "/" + path
		}
	}
	return filepath.Clean(filepath.FromSlash(path))
}

func uriOf(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}
