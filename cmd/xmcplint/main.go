// Command xmcplint lints OpenAPI documents for MCP annotations.
package main

import (
	"os"

	"xmcplint/cmd/internal/cli"
	_ "xmcplint/cmd/internal/collector" // sets the garbage collector's pace
)

func main() { os.Exit(cli.Main()) }
