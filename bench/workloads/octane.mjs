// Octane 2. Each part checks its own results, and has a process to itself.
import { readPackageFile, scriptPart } from '../measure.mjs';

const filesOfParts = {
  Richards: ['richards'],
  DeltaBlue: ['deltablue'],
  Crypto: ['crypto'],
  RayTrace: ['raytrace'],
  EarleyBoyer: ['earley-boyer'],
  RegExp: ['regexp'],
  Splay: ['splay'],
  NavierStokes: ['navier-stokes'],
  PdfJS: ['pdfjs'],
  Mandreel: ['mandreel'],
  Gameboy: ['gbemu-part1', 'gbemu-part2'],
  CodeLoad: ['code-load'],
  Box2D: ['box2d'],
  zlib: ['zlib', 'zlib-data'],
  Typescript: ['typescript', 'typescript-input', 'typescript-compiler'],
};

const driver = `
BenchmarkSuite.RunSuites({
  NotifyResult(name, score) { reportMeasurement(name, Number(score)); },
  NotifyError(name, error) { throw error; },
});`;

/** @type {import('../measure.mjs').Workload} */
export default {
  name: 'octane',
  unit: 'score',
  total: 'Octane score',
  memory: 'above idle',
  rivals: ['node'],
  parts: Object.entries(filesOfParts).map(([name, files]) =>
    scriptPart(name, () => [
      ...['base', ...files].map((file) => readPackageFile(`benchmark-octane/lib/octane/${file}.js`)),
      driver,
    ]),
  ),
};
