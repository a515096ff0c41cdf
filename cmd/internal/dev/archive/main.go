//go:build dev

// Command archive packs each folder in a folder for release, removes it, and writes SHA256SUMS.
// It spares make dist the need for zip, and for a tar and sha256sum that differ between systems.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: archive FOLDER")
	}
	if err := packAll(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func packAll(dist string) error {
	entries, err := os.ReadDir(dist)
	if err != nil {
		return err
	}
	var sums []byte
	for _, entry := range entries {
		path := filepath.Join(dist, entry.Name())
		if entry.IsDir() {
			if path, err = replaceWithArchive(path); err != nil {
				return err
			}
		}
		content, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(content), filepath.Base(path))
	}
	return os.WriteFile(filepath.Join(dist, "SHA256SUMS"), sums, 0o644)
}

func replaceWithArchive(folder string) (archive string, err error) {
	extension, content, err := pack(folder)
	if err != nil {
		return "", err
	}
	return folder + extension, errors.Join(os.WriteFile(folder+extension, content, 0o644), os.RemoveAll(folder))
}

func pack(folder string) (extension string, content []byte, err error) {
	var out bytes.Buffer
	if strings.Contains(filepath.Base(folder), "_windows_") {
		archive := zip.NewWriter(&out)
		err = errors.Join(archive.AddFS(os.DirFS(folder)), archive.Close())
		return ".zip", out.Bytes(), err
	}
	compressed := gzip.NewWriter(&out)
	archive := tar.NewWriter(compressed)
	err = errors.Join(archive.AddFS(os.DirFS(folder)), archive.Close(), compressed.Close())
	return ".tar.gz", out.Bytes(), err
}
