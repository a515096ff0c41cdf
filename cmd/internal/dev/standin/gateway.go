//go:build dev

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"

	"xmcplint/lint/contract"
	"xmcplint/mapper/calibrate"
	"xmcplint/mapper/document"
)

// gateway is one stand-in, and what it serves.
type gateway struct {
	seed  int
	reply json.RawMessage
	// tools is keyed by slug, method and path.
	tools map[string]tool
}

type tool struct {
	Name        string
	Source      string
	InputSchema schema
}

// eachGateway runs the stand-in once, so that NSwag parses the files once for all seeds.
func eachGateway(version string, firstSeed int, files []string, use func(*gateway) error) error {
	args := append([]string{*script, version, strconv.Itoa(firstSeed), strconv.Itoa(*count)}, files...)
	command := exec.Command("sh", args...)
	command.Stderr = os.Stderr
	output, err := command.StdoutPipe()
	if err != nil {
		return err
	}
	if err := command.Start(); err != nil {
		return err
	}
	decoder := json.NewDecoder(output)
	for i := 0; i < *count && err == nil; i++ {
		var g *gateway
		if g, err = readGateway(decoder, firstSeed+i); err == nil {
			err = use(g)
		}
	}
	if err != nil {
		_ = command.Process.Kill() // it may have ended already
	}
	return errors.Join(err, command.Wait())
}

func readGateway(decoder *json.Decoder, seed int) (*gateway, error) {
	g := &gateway{seed: seed, tools: map[string]tool{}}
	if err := decoder.Decode(&g.reply); err != nil {
		return nil, fmt.Errorf("reading the stand-in's reply: %w", err)
	}
	var list struct{ Tools []tool }
	if err := json.Unmarshal(g.reply, &list); err != nil {
		return nil, err
	}
	for _, t := range list.Tools {
		g.tools[t.Source] = t
	}
	return g, nil
}

// calibrate reads the reply as the command does, and takes the profile from the file that the command would write.
func (g *gateway) calibrate() (*calibrate.Result, error) {
	served, err := contract.ReadTools(document.ParseJSON("reply", g.reply))
	if err != nil {
		return nil, err
	}
	learned := calibrate.Learn(served)
	learned.Profile, err = calibrate.Parse(calibrate.FileName, []byte(learned.File()))
	return learned, err
}
