// The TypeScript compiler, 9 MB of script, transpiling 1 MB of TypeScript.
import { readPackageFile, scriptPart } from '../measure.mjs';

// The largest TypeScript program among the pinned packages is Octane's input for its own compiler test.
function largeSource() {
  return new Function(
    `${readPackageFile('benchmark-octane/lib/octane/typescript-input.js')}; return compiler_input;`,
  )();
}

/** @type {import('../measure.mjs').Workload} */
export default {
  name: 'typescript',
  unit: 'ms',
  parts: [
    scriptPart('transpile', () => [
      // The compiler is evaluated from a string so that its parsing is timed too.
      `const compilerSource = ${JSON.stringify(readPackageFile('typescript/lib/typescript.js'))};
       const input = ${JSON.stringify(largeSource())};

       const loadStart = performance.now();
       (0, eval)(compilerSource);
       reportMeasurement('load', performance.now() - loadStart);

       const start = performance.now();
       const { outputText } = ts.transpileModule(input, { compilerOptions: { target: ts.ScriptTarget.ES5 } });
       reportMeasurement('transpileModule', performance.now() - start, outputText);`,
    ]),
  ],
};
