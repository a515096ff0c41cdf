import type { Call, Methods, Programs, Reply } from "./protocol";

const workerURL = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
const waiting: ((reply: Reply) => void)[] = [];
let worker: Worker | undefined;

function startWorker(): Worker {
  const started = new Worker(workerURL);
  started.onmessage = ({ data }: MessageEvent<Reply>) => waiting.shift()?.(data);
  started.onerror = (event) => {
    started.terminate();
    worker = undefined;
    for (const answer of waiting.splice(0)) {
      answer({ error: `the linter stopped (${event.message})` });
    }
  };
  const packed = (id: string) => document.getElementById(id)?.textContent ?? "";
  started.postMessage({ decoder: packed("decoder"), linter: packed("linter") } satisfies Programs);
  return started;
}

/** Calls the linter, and starts it first if it is not running. */
export async function call<M extends keyof Methods>(
  method: M,
  parameters: Parameters<Methods[M]>[0],
): Promise<ReturnType<Methods[M]>> {
  worker ??= startWorker();
  worker.postMessage({ method, parameters } satisfies Call);
  const reply = await new Promise<Reply>((answer) => waiting.push(answer));
  if (reply.error !== undefined) {
    throw new Error(reply.error);
  }
  return reply.result as ReturnType<Methods[M]>;
}
