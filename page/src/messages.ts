// What the page and a worker say to each other. src/binding/jobs.h has the jobs and their fields.

export type JobName = "rule" | "solve" | "count" | "list" | "judge" | "picture" | "check";

/** One that is undefined is left out. */
export type Fields = Readonly<Record<string, string | number | Uint8Array | undefined>>;

export type Order =
  | { readonly kind: "load"; readonly module: WebAssembly.Module }
  | { readonly kind: "run"; readonly job: JobName; readonly fields: Fields }
  | { readonly kind: "cancel" };

/** A record of the library's. A job's last has the kind "end", a `status` and a `message`. */
export type Told = Readonly<Partial<Record<string, string>>>;

/** The values of gridcert_status. */
export const Status = { ok: "0", wrong: "1", badInput: "2", undecided: "3", failed: "4" } as const;

export const failure = (message: string): Told => ({ kind: "end", status: Status.failed, message });

/** Of a field that may be missing. */
export const numberOf = (text: string | undefined): bigint | undefined =>
  text === undefined ? undefined : BigInt(text);
