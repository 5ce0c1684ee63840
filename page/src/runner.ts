// The library, from the page's side: each runner has a worker, and so a memory, of its own.
import packed from "library.wasm.gz";
import workerSource from "worker.txt";
import { failure, Status, type Fields, type JobName, type Order, type Told } from "./messages";

/** A phone may close a tab that asks for more, where a computer refuses the memory. */
export const MEMORY_MIB = matchMedia("(pointer: coarse)").matches ? 384 : 1024;

async function compile(): Promise<WebAssembly.Module> {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let k = 0; k < text.length; k++) bytes[k] = text.charCodeAt(k);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(stream, { headers }));
}

/** It is rejected in a browser that is too old. */
export const compiled = compile();

const workerUrl = URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }));

function startWorker(): Worker {
  const worker = new Worker(workerUrl);
  const load = (module: WebAssembly.Module) => {
    worker.postMessage({ kind: "load", module } satisfies Order);
  };
  compiled.then(load, () => undefined);
  return worker;
}

/** A worker takes longer to start than many a search, so the next is kept ready. */
const ready = [startWorker(), startWorker()];

function replenish(): void {
  if (!ready.length) ready.push(startWorker());
}

/** How a job has ended, and the last record of each kind that it told. */
export interface Reply {
  readonly status: string;
  readonly message: string;
  readonly records: Readonly<Partial<Record<string, Told>>>;
}

export class Runner {
  private worker: Worker | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private hear: ((told: Told) => void) | undefined;
  private isClosed = false;

  /** Runs a job after those before it. `watch` sees each record as it comes. */
  run(job: JobName, fields: Fields, watch?: (told: Told) => void): Promise<Reply> {
    const limits = { "set threads": 1, "set memory-limit": MEMORY_MIB };
    const order = { kind: "run", job, fields: { ...limits, ...fields } } as const;
    const reply = Promise.all([compiled, this.queue]).then(() => this.start(order, watch));
    this.queue = reply;
    return reply;
  }

  private start(order: Order, watch?: (told: Told) => void) {
    return new Promise<Reply>((resolve) => {
      const records: Record<string, Told> = {};
      this.hear = (told) => {
        const { kind = "", status = Status.failed, message = "" } = told;
        records[kind] = told;
        if (kind !== "end") {
          watch?.(told);
          return;
        }
        this.hear = undefined;
        if (status === Status.failed) this.discardWorker();
        resolve({ status, message, records });
      };
      if (this.isClosed) this.close();
      else (this.worker ??= this.takeWorker()).postMessage(order);
    });
  }

  private takeWorker(): Worker {
    const worker = ready.shift() ?? startWorker();
    worker.onmessage = (event: MessageEvent<Told>) => this.hear?.(event.data);
    worker.onerror = (event) => this.hear?.(failure(event.message));
    return worker;
  }

  private discardWorker(): void {
    this.worker?.terminate();
    if (this.worker) replenish();
    this.worker = undefined;
  }

  /** Asks the job to end, which first has what it has found checked. */
  cancel(): void {
    this.worker?.postMessage({ kind: "cancel" } satisfies Order);
  }

  /** Ends all jobs at once, as undecided, and gives their memory back. */
  close(): void {
    this.isClosed = true;
    this.discardWorker();
    this.hear?.({ kind: "end", status: Status.undecided, message: "interrupted" });
  }

  /** Runs a last job. */
  async runOnce(job: JobName, fields: Fields, watch?: (told: Told) => void): Promise<Reply> {
    const reply = await this.run(job, fields, watch);
    this.close();
    return reply;
  }
}

/** For the jobs that take a moment. */
export const quick = new Runner();
