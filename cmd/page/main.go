//go:build js && wasm

// Command page is the linter for the browser page in web/. It only passes JSON to and from package api.
package main

import (
	"runtime/debug"
	"syscall/js"

	"xmcplint/cmd/page/api"
)

func main() {
	// Each edit makes much garbage, and here the collector has no core of its own. WebAssembly has at most 4 GiB.
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(1 << 30)
	var linter api.Linter
	js.Global().Set("xmcplint", js.FuncOf(func(_ js.Value, args []js.Value) any {
		return string(linter.Call(args[0].String(), []byte(args[1].String())))
	}))
	select {}
}
