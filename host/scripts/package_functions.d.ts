// The functions of packages.cpp.
interface PackageFunctions {
  /** See FileKind in files.h. */
  fileKind(path: string): number;
  isDirectory(path: string): boolean;
  /** The path of the package.json that governs a file. */
  findManifest(path: string): string | undefined;
  /** A path that does not exist stays as it is. */
  realPath(path: string): string;
  readText(path: string): string;
  /** The same for a script or a module. It throws a SyntaxError unless that is UTF-8. */
  readSource(path: string): string;
  /** Whether the file contains each. */
  findWords(path: string, ...words: string[]): boolean[];
  /** The source as the body of a CommonJS module; or undefined, if it may be an ES module and is. */
  compile(path: string, source: string, mayBeModule: boolean): Function | undefined;
  /** See mark_as_main_module in include/i6/packages.h. */
  isMain(name: string): boolean;
  /** For these two, see web_functions.d.ts. */
  parseUrl(input: string, base: string | undefined): string | undefined;
  decodeBase64(text: string): string | undefined;
  /** For these three, see include/i6/hosting.h. */
  importNow(path: string): Record<string, unknown>;
  setAdapter(
    adapter: (name: string) => (() => unknown) | string | undefined,
    declaredExports: (name: string) => object,
    loadJson: (name: string) => unknown,
  ): void;
  callerName(): string | undefined;
}

declare function callHost<Name extends keyof PackageFunctions>(
  name: Name,
  ...values: Parameters<PackageFunctions[Name]>
): ReturnType<PackageFunctions[Name]>;
export = callHost;
