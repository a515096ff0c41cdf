#!/bin/sh
# Compiles the stand-in gateway against an NSwag that ../probe/setup.sh has installed, and runs it.
# Usage: run.sh NSWAG-VERSION FIRST-SEED COUNT FILE...
# NSwag downloads http(s) references, so it runs in an empty network namespace.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
dir=${XDG_CACHE_HOME:-$HOME/.cache}/nswag-probe-$1
shift
root=$dir/dotnet/lib/dotnet
export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_EnableDiagnostics=0

compile() {
	set --
	for dll in "$dir"/probe/[NY]*.dll "$root"/packs/Microsoft.NETCore.App.Ref/*/ref/net*/*.dll; do set -- "$@" "-r:$dll"; done
	"$root/dotnet" "$root"/sdk/*/Roslyn/bincore/csc.dll -nologo -noconfig -nostdlib -optimize -nowarn:1701,1702 \
		"-out:$dir/probe/gateway.dll" "$@" "$here"/*.cs >&2
	cp "$dir/probe/probe.runtimeconfig.json" "$dir/probe/gateway.runtimeconfig.json"
}
if [ ! -f "$dir/probe/gateway.dll" ] || [ -n "$(find "$here" -name '*.cs' -newer "$dir/probe/gateway.dll")" ]; then compile; fi
exec unshare --map-root-user --net "$root/dotnet" "$dir/probe/gateway.dll" "$@"
