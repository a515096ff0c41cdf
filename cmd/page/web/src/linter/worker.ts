// Runs the linter off the main thread. It answers each call in order.
import "go-runtime";
import { decompress, initSync } from "brotli-dec-wasm/web";
import type { Call, Programs, Reply } from "./protocol";

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) {
    bytes[i] = characters.charCodeAt(i);
  }
  return bytes;
}

async function start({ decoder, linter }: Programs): Promise<void> {
  const unzipped = new Blob([fromBase64(decoder)]).stream().pipeThrough(new DecompressionStream("gzip"));
  initSync({ module: await new Response(unzipped).arrayBuffer() });
  const go = new Go();
  const program = decompress(fromBase64(linter)) as Uint8Array<ArrayBuffer>;
  const { instance } = await WebAssembly.instantiate(program, go.importObject);
  void go.run(instance);
}

let started: Promise<void> | undefined;

onmessage = async ({ data }: MessageEvent<Programs | Call>) => {
  if ("linter" in data) {
    started = start(data);
    return;
  }
  try {
    await started;
    postMessage(JSON.parse(xmcplint(data.method, JSON.stringify(data.parameters))) as Reply);
  } catch (error) {
    // The linter has stopped for good. This reaches the page's onerror, which replaces the worker.
    reportError(error);
  }
};
