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
  /** See CloneOptions in include/i6/message.h. */
  clone(
    value: unknown,
    transfer: object[],
    substitute: (object: object) => number | undefined,
    substitutes: object[],
    makeError: (message: string) => Error,
  ): unknown;
  /** See copy_plain_data in include/i6/message.h. */
  copyPlainData(value: unknown): unknown;

  /** For these three, see include/i6/hosting.h. */
  encodeBase64(bytes: string): string | undefined;
  decodeBase64(text: string): string | undefined;
  encodeUtf8(text: string): Uint8Array;
  /** Writes the numbers of units read and of bytes written to `progress`. */
  encodeUtf8Into(text: string, destination: Uint8Array, progress: Int32Array): void;
  /** A decoder gives undefined for an error if that is fatal. It may drop a byte order mark at the start. */
  decodeUtf8(input: ArrayBufferView, isFatal: boolean, dropsMark: boolean): string | undefined;
  decodeUtf16(input: ArrayBufferView, isFatal: boolean, dropsMark: boolean, isBigEndian: boolean): string | undefined;
  decodeWindows1252(input: ArrayBufferView): string;

  fillRandomly(view: ArrayBufferView): void;
  randomUuid(): string;

  /** The serialized URL, or undefined if it is not valid. Writes its Layout (url/url.h) to `layout`. */
  parseUrl(input: string, base: string | undefined, layout?: Int32Array): string | undefined;
  canParseUrl(input: string, base: string | undefined): boolean;
  /** The same for a serialized URL and its layout, after the setter of this name. Undefined if that refuses. */
  setUrlPart(href: string, layout: Int32Array, setter: string, value: string): string | undefined;
  /** One name or value of application/x-www-form-urlencoded. */
  encodeFormText(text: string): string;
  decodeFormText(text: string): string;

  /** See `dispatch` in host.h. */
  positionOf(name: string): number;
}

declare function callHost<Name extends keyof WebFunctions>(
  name: Name,
  ...values: Parameters<WebFunctions[Name]>
): ReturnType<WebFunctions[Name]>;
declare namespace callHost {
  type Functions = WebFunctions;
  type Decoder = WebFunctions['decodeUtf8'];
}
export = callHost;
