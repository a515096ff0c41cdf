//go:build js && wasm

// Command page is the linter for the browser page in web/. It only passes JSON to and from package api.
package main

import (
	"syscall/js"

	"xmcplint/cmd/page/api"
)

func main() {
	var linter api.Linter
	js.Global().Set("xmcplint", js.FuncOf(func(_ js.Value, args []js.Value) any {
		return string(linter.Call(args[0].String(), []byte(args[1].String())))
	}))
	select {}
}
