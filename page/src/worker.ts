// Runs the library's jobs, one at a time, and posts each record that they tell.
import load, { type Library } from "library.js";
import { failure, type Fields, type JobName, type Order, type Told } from "./messages";

const encoder = new TextEncoder();
const decoder = new TextDecoder();

class Jobs {
  private readonly listener: number;
  private record: Record<string, string> = {};
  private end: Told | undefined;
  private call = 0;

  constructor(private readonly library: Library) {
    this.listener = library.addFunction((name, bytes, size) => {
      this.hear(library.UTF8ToString(name), library.HEAPU8.subarray(bytes, bytes + size));
    }, "viii");
  }

  private hear(name: string, bytes: Uint8Array): void {
    this.record[name] = decoder.decode(bytes);
    if (name !== "kind") return;
    if (this.record.kind === "end") this.end = this.record;
    else postMessage(this.record);
    this.record = {};
  }

  /** A copy in the library's memory, with a terminator. */
  private copy(bytes: Uint8Array): number {
    const block = need(this.library._malloc(bytes.length + 1));
    this.library.HEAPU8.set(bytes, block);
    this.library.HEAPU8[block + bytes.length] = 0;
    return block;
  }

  private give(name: string, bytes: Uint8Array): void {
    const blocks = [this.copy(encoder.encode(name)), this.copy(bytes)] as const;
    need(this.library._gridcert_call_give(this.call, ...blocks, bytes.length));
    for (const block of blocks) this.library._free(block);
  }

  async run(job: JobName, fields: Fields): Promise<Told> {
    this.call = need(this.library._page_call_new(this.listener));
    for (const [name, value] of Object.entries(fields))
      if (value !== undefined)
        this.give(name, value instanceof Uint8Array ? value : encoder.encode(String(value)));
    const name = this.copy(encoder.encode(job));
    need(this.library._page_start(this.call, name));
    let end: Told | undefined;
    while (!(end = this.step())) await takeInMessages();
    this.library._page_finish();
    this.library._free(name);
    this.library._gridcert_call_free(this.call);
    this.call = 0;
    return end;
  }

  private step(): Told | undefined {
    this.end = undefined;
    this.library._page_step();
    return this.end;
  }

  cancel(): void {
    if (this.call) this.library._gridcert_call_cancel(this.call);
  }
}

function need(pointer: number): number {
  if (!pointer) throw new RangeError("out of memory");
  return pointer;
}

// A timer would wait 4 ms each time.
const channel = new MessageChannel();

function takeInMessages(): Promise<unknown> {
  return new Promise((resolve) => {
    channel.port1.onmessage = resolve;
    channel.port2.postMessage(null);
  });
}

async function start(module: WebAssembly.Module): Promise<Jobs> {
  const library = await new Promise<Library>((resolve, reject) => {
    load({
      instantiateWasm(imports, receive) {
        WebAssembly.instantiate(module, imports).then(receive, reject);
        return {};
      },
      printErr: () => undefined,
    }).then(resolve, reject);
  });
  return new Jobs(library);
}

// A job may come before the module does.
let receiveModule: (module: WebAssembly.Module) => void;
const jobs = new Promise<WebAssembly.Module>((resolve) => (receiveModule = resolve)).then(start);

async function obey(order: Order): Promise<void> {
  if (order.kind === "load") receiveModule(order.module);
  else if (order.kind === "cancel") (await jobs).cancel();
  else postMessage(await (await jobs).run(order.job, order.fields));
}

// After a trap, or a stack that has overflowed, the page discards this worker.
onmessage = (event: MessageEvent<Order>) => {
  obey(event.data).catch((error: unknown) => {
    postMessage(failure(error instanceof Error ? error.message : String(error)));
  });
};
