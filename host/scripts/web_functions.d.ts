// The functions of web.cpp.
interface WebFunctions {
  /** Milliseconds since the process started. */
  now(): number;
  /** When that was, in milliseconds since 1970. */
  timeOrigin(): number;
  queueJob(job: Function): void;
  write(isError: boolean, text: string): void;
  hasColors(isError: boolean): boolean;
  /** Node's `util.inspect`. */
  inspect(value: unknown, options?: object): string;
  /** As `console.log` does when there is no directive. */
  joinValues(colors: boolean, ...values: unknown[]): string;
  /** A lone surrogate becomes U+FFFD. */
  toUtf8(text: string): Uint8Array;
  /** So do bytes that are not UTF-8. A byte order mark stays. */
  fromUtf8(bytes: Uint8Array): string;
  /** See CloneOptions in include/i6/message.h. */
  clone(
    value: unknown,
    transfer: object[],
    substitute: (object: object) => number | undefined,
    substitutes: object[],
    makeError: (message: string) => Error,
  ): unknown;
  fillRandomly(view: ArrayBufferView): void;
  /** Undefined if the name is invalid. */
  domainToAscii(domain: string): string | undefined;
}

declare function callHost<Name extends keyof WebFunctions>(
  name: Name,
  ...values: Parameters<WebFunctions[Name]>
): ReturnType<WebFunctions[Name]>;
export = callHost;
