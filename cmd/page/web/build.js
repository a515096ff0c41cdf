// Builds dist/xmcplint.html: the page, its script and the linter in one file.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";
import { build } from "esbuild";

const output = "../../../dist/xmcplint.html";
const maxBytes = 6_000_000;

/** @param {string[]} args */
function go(...args) {
  const env = { ...process.env, GOOS: "js", GOARCH: "wasm" };
  return execFileSync("go", args, { env, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }).trim();
}

function compileLinter() {
  const folder = mkdtempSync(join(tmpdir(), "xmcplint-"));
  try {
    go("build", "-trimpath", "-ldflags=-s -w", "-o", join(folder, "linter.wasm"), "..");
    return readFileSync(join(folder, "linter.wasm"));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/**
 * @param {string} entry
 * @param {import("esbuild").BuildOptions} [options]
 */
async function bundle(entry, options) {
  const result = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    target: "es2022",
    loader: { ".yaml": "text" },
    ...options,
  });
  return result.outputFiles?.[0]?.text ?? "";
}

// Browsers can only unpack gzip themselves, which would leave the page over its size. So gzip packs a Brotli decoder.
const decoder = gzipSync(readFileSync("node_modules/brotli-dec-wasm/pkg/brotli_dec_wasm_bg.wasm"), { level: 9 });
const linter = brotliCompressSync(compileLinter(), {
  params: { [constants.BROTLI_PARAM_QUALITY]: 10, [constants.BROTLI_PARAM_LGWIN]: 24 },
});
const worker = await bundle("src/worker.ts", {
  alias: { "go-runtime": join(go("env", "GOROOT"), "lib/wasm/wasm_exec.js") },
  logOverride: { "empty-import-meta": "silent" },
});
const script = await bundle("src/main.ts", { define: { WORKER_SOURCE: JSON.stringify(worker) } });

/** @type {Record<string, string>} */
const parts = {
  version: (process.env.VERSION ?? "dev").replace(/[^\w.+-]/g, ""),
  scriptHash: createHash("sha256").update(script).digest("base64"),
  style: await bundle("src/style.css"),
  decoder: decoder.toString("base64"),
  linter: linter.toString("base64"),
  script,
};
const page = readFileSync("src/index.html", "utf8").replace(/\{\{(\w+)\}\}/g, (_, name) => parts[String(name)] ?? "");
const size = Buffer.byteLength(page);
if (size > maxBytes) {
  throw new Error(`the page has ${size} bytes, and the limit is ${maxBytes}`);
}
mkdirSync(join(output, ".."), { recursive: true });
writeFileSync(output, page);
console.log(`dist/xmcplint.html: ${size} bytes`);
