// Runs the linter off the main thread. It answers each call in order.
import "go-runtime";
import { decompress, initSync } from "brotli-dec-wasm/web";
import type { Call, Programs, Reply } from "./protocol";

/** Reverses base85 in build.js. */
function fromBase85(text: string): Uint8Array<ArrayBuffer> {
  const digits = new TextEncoder().encode(text.replaceAll("~", "<"));
  const digit = (index: number) => (digits[index] ?? 0) - 40;
  const words = new DataView(new ArrayBuffer(((digits.length - 1) / 5) * 4));
  for (let from = 1, to = 0; to < words.byteLength; to += 4) {
    let word = 0;
    for (const end = from + 5; from < end; from++) {
      word = word * 85 + digit(from);
    }
    words.setUint32(to, word);
  }
  return new Uint8Array(words.buffer, 0, words.byteLength - digit(0));
}

async function start({ decoder, linter }: Programs): Promise<void> {
  const unzipped = new Blob([fromBase85(decoder)]).stream().pipeThrough(new DecompressionStream("gzip"));
  initSync({ module: await new Response(unzipped).arrayBuffer() });
  const go = new Go();
  const program = decompress(fromBase85(linter)) as Uint8Array<ArrayBuffer>;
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
