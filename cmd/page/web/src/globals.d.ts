/** The bundled worker.ts, put in by build.js. */
declare const WORKER_SOURCE: string;

/** The release, put in by build.js. */
declare const VERSION: string;

/** Go's own glue script, which defines the class Go. */
declare module "go-runtime";

declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

/** Defined by cmd/page once it runs. */
declare function xmcplint(method: string, parameters: string): string;

declare module "*.yaml" {
  const text: string;
  export default text;
}
