// Builds dist/xmcplint.html: the page, its script and the linter in one file.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";
import { build } from "esbuild";

const output = "../../../dist/xmcplint.html";
const cache = "node_modules/.cache/linter";
const maxBytes = 6_500_000;

/** @param {string[]} args */
function go(...args) {
  const env = { ...process.env, GOOS: "js", GOARCH: "wasm" };
  return execFileSync("go", args, { env, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }).trim();
}

/** Packing takes far longer than the rest of the build, so it is done only when the Go code has changed. */
function packedLinter() {
  const compiled = join(cache, "linter.wasm");
  go("build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", compiled, "..");
  const program = readFileSync(compiled);
  const packed = join(cache, "packed", createHash("sha256").update(program).digest("hex"));
  if (!existsSync(packed)) {
    const params = { [constants.BROTLI_PARAM_QUALITY]: 11, [constants.BROTLI_PARAM_LGWIN]: 24 };
    rmSync(dirname(packed), { recursive: true, force: true });
    mkdirSync(dirname(packed));
    writeFileSync(packed, brotliCompressSync(program, { params }));
  }
  return readFileSync(packed);
}

/**
 * Base64 would leave the page over its size. The digits start at "(", and "~" stands for "<". The first one counts the padding.
 * @param {Buffer} bytes
 */
function base85(bytes) {
  const padding = -bytes.length & 3;
  const padded = Buffer.concat([bytes, Buffer.alloc(padding)]);
  const digits = [padding];
  for (let i = 0; i < padded.length; i += 4) {
    for (let power = 4; power >= 0; power--) {
      digits.push(Math.floor(padded.readUInt32BE(i) / 85 ** power) % 85);
    }
  }
  return Buffer.from(digits.map((digit) => digit + 40))
    .toString("latin1")
    .replaceAll("<", "~");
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
const worker = await bundle("src/linter/worker.ts", {
  alias: { "go-runtime": join(go("env", "GOROOT"), "lib/wasm/wasm_exec.js") },
  logOverride: { "empty-import-meta": "silent" },
});
const version = (process.env.VERSION ?? "dev").replace(/[^\w.+-]/g, "");
const script = await bundle("src/main.tsx", {
  define: { WORKER_SOURCE: JSON.stringify(worker), VERSION: JSON.stringify(version) },
});

/** @type {Record<string, string>} */
const parts = {
  scriptHash: createHash("sha256").update(script).digest("base64"),
  style: await bundle("src/styles/index.css"),
  decoder: base85(decoder),
  linter: base85(packedLinter()),
  script,
};
const page = readFileSync("src/index.html", "utf8").replace(/\{\{(\w+)\}\}/g, (_, name) => parts[String(name)] ?? "");
const size = Buffer.byteLength(page);
if (size > maxBytes) {
  throw new Error(`the page has ${size} bytes, and the limit is ${maxBytes}`);
}
mkdirSync(dirname(output), { recursive: true });
writeFileSync(output, page);
console.log(`dist/xmcplint.html: ${size} bytes`);
