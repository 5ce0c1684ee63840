// What the build makes, and assemble.mjs bundles.

declare module "library.wasm.gz" {
  const base64: string;
  export default base64;
}

declare module "worker.txt" {
  const source: string;
  export default source;
}

/** Emscripten's module. Pointers are numbers; the calls are those of binding.h and entry.c. */
declare module "library.js" {
  export interface Library {
    HEAPU8: Uint8Array;
    UTF8ToString(text: number): string;
    addFunction(
      listener: (name: number, bytes: number, size: number) => void,
      type: "viii",
    ): number;
    _malloc(size: number): number;
    _free(block: number): void;
    _page_call_new(listener: number): number;
    _gridcert_call_give(call: number, name: number, bytes: number, size: number): number;
    _page_start(call: number, name: number): number;
    _page_step(): void;
    _gridcert_call_cancel(call: number): void;
    _page_finish(): void;
    _gridcert_call_free(call: number): void;
  }

  export default function load(hooks: {
    instantiateWasm(
      imports: WebAssembly.Imports,
      receive: (instance: WebAssembly.Instance) => void,
    ): object;
    printErr(text: string): void;
  }): Promise<Library>;
}
