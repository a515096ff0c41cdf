// Packs the extension and one binary into dist/. Usage: node build.js VERSION GOOS/GOARCH FOLDER-OF-THE-BINARY
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";
import manifest from "./package.json" with { type: "json" };

const [version, platform, binaryFolder] = process.argv.slice(2);
if (!version || !platform || !binaryFolder) {
  throw new Error("usage: node build.js VERSION GOOS/GOARCH FOLDER-OF-THE-BINARY");
}
const dist = resolve("../../dist");
const binary = platform.startsWith("windows/") ? "xmcplint.exe" : "xmcplint";

/**
 * Returns the licences of the packages whose code is in the bundle.
 * @param {import("esbuild").Metafile} bundle
 */
function licences(bundle) {
  const folders = Object.keys(bundle.inputs).flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
  const texts = [...new Set(folders)].flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => /^licen[sc]e/i.test(name))
      .map((name) => `${basename(folder)}\n\n${readFileSync(join(folder, name), "utf8")}`),
  );
  return texts.join("\n\n");
}

const folder = mkdtempSync(join(tmpdir(), "xmcplint-"));
try {
  const { metafile } = await build({
    entryPoints: ["src/extension.ts"],
    outfile: join(folder, manifest.main),
    bundle: true,
    minify: true,
    metafile: true,
    platform: "node",
    target: "node20",
    external: ["vscode"],
  });
  writeFileSync(join(folder, "ThirdPartyNotices.txt"), licences(metafile));
  cpSync(join(binaryFolder, binary), join(folder, binary));
  cpSync("README.md", join(folder, "README.md"));
  cpSync("../../docs/xmcplint.schema.json", join(folder, "xmcplint.schema.json"));
  const packed = {
    ...manifest,
    // VS Code needs three numbers, which a build without a tag doesn't have.
    version: /^v?(\d+\.\d+\.\d+(-[\w.-]+)?)/.exec(version)?.[1] ?? "0.0.0",
    files: ["*"],
    scripts: undefined,
    devDependencies: undefined,
  };
  writeFileSync(join(folder, "package.json"), JSON.stringify(packed, null, 2));
  mkdirSync(dist, { recursive: true });
  await createVSIX({
    cwd: folder,
    packagePath: join(dist, `xmcplint_${version}_${platform.replace("/", "_")}.vsix`),
    target: platform.replace("windows", "win32").replace("amd64", "x64").replace("/", "-"),
    dependencies: false,
    allowMissingRepository: true,
    skipLicense: true,
  });
} finally {
  rmSync(folder, { recursive: true });
}
