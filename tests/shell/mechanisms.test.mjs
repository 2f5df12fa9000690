// The flags and intrinsics that show each mechanism at work.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runShell } from './run_shell.mjs';

/**
 * @param {string[]} flags
 * @param {string} source
 */
function watch(flags, source) {
  const { status, stdout, stderr } = runShell(['--allow-natives-syntax', '--expose-gc', ...flags, 'a.js'], {
    'a.js': source,
  });
  assert.deepEqual({ status, stderr }, { status: 0, stderr: '' });
  return stdout;
}

const baseline = ['--always-baseline', '--no-opt'];
const readX = 'function readX(o) { return o.x; }\n';
const optimizeReadX = `${readX}function outer(o) { return readX(o) + 1; }
const point = { x: 1 }; outer(point); outer(point); %OptimizeFunctionOnNextCall(outer); outer(point);\n`;

test('--print-bytecode lists the functions that run', () => {
  const output = watch(['--print-bytecode'], `${readX}function unused() {} readX({});`);
  assert.match(
    output,
    /^bytecode of "readX": 1 parameters?, \d+ registers\n +0 +GetNamed .*"x".*\n +\d+ +Return /m,
  );
  assert.doesNotMatch(output, /bytecode of "unused"/);
});

test('--print-code disassembles baseline code and cache stubs', () => {
  const output = watch(['--print-code', ...baseline], `${readX}readX({ x: 1 });`);
  assert.match(output, /^--- baseline code for readX, \d+ bytes ---\n +0x[\da-f]+ +push rbp$/m);
  assert.match(output, /^--- cache stub: load \(in-object, smi\), \d+ bytes ---\n +0x[\da-f]+ +\w+ /m);
});

test('--log-ic prints each change of state, and each stub made or freed', () => {
  const calls = ['', 'a: 0, ', 'b: 0, ', 'c: 0, ', 'd: 0, ']
    .map((first) => `readX({ ${first}x: 1 });`)
    .join('');
  const output = watch(['--log-ic', ...baseline], `${readX}${calls} gc(); gc(); readX({ x: 1 });`);
  const changes = [...output.matchAll(/^\[ic\] load (?:x )?at a\.js:1:30: (\w+ -> \w+)/gm)].map(
    (match) => match[1],
  );
  assert.deepEqual(
    [...new Set(changes)],
    [
      'uninitialized -> monomorphic',
      'monomorphic -> polymorphic',
      'polymorphic -> polymorphic',
      'polymorphic -> megamorphic',
      'megamorphic -> uninitialized',
    ],
  );
  assert.equal(changes.at(-1), 'uninitialized -> monomorphic');
  assert.match(output, /monomorphic -> polymorphic; class \d+: load .*; also class \d+$/m);
  assert.match(
    output,
    /stub made: load \(in-object, smi\), \d+ bytes$[^]*stub freed: load \(in-object, smi\)$/m,
  );
});

test('--log-maps prints each transition once', () => {
  assert.equal(
    watch(
      ['--log-maps'],
      'function Point(x, y) { this.x = x; this.y = y; } new Point(1, 2); new Point(3, 4);',
    ),
    `[map] class 0: new objects of Point
[map] class 0 -> class 1: add x at field 0 (smi, in-object)
[map] class 1 -> class 2: add y at field 1 (smi, in-object)
`,
  );
});

test('--trace-gc prints each collection', () => {
  const output = watch(['--trace-gc'], 'for (let i = 0; i < 1e5; i++) globalThis.last = [i]; gc();');
  assert.match(output, /^\[gc\] scavenge .*young \d+ -> \d+ KB.* ms$/m);
  assert.match(output, /^\[gc\] mark-sweep \(gc\(\)\): young \d+ -> \d+ KB, old \d+ -> \d+ KB.* ms\n$/m);
});

test("%DebugPrint shows an object in V8's layout, its raw words and its class's transitions", () => {
  const output = watch([], 'const other = { a: 1 }; other.b = 2; %DebugPrint({ a: 1 });');
  assert.match(output, /^DebugPrint: 0x[\da-f]+: \[JS_OBJECT_TYPE\]$/m);
  assert.match(output, /^ - prototype: 0x.*\n - elements: 0x.*\n - properties: 0x/m);
  assert.match(output, /#a: 1 \(const data field 0\), location: in-object$/m);
  const map = /^ - map: 0x[\da-f]*([\da-f]{8}) <Map\[16\]\(HOLEY_ELEMENTS\)> \[FastProperties\]$/m.exec(
    output,
  )?.[1];
  assert.match(output, new RegExp(`^ - raw words: 0x${map}( 0x[\\da-f]{8}){2} 0x00000002$`, 'm'));
  const [, weak, strong] = /#b: weak word 0x([\da-f]{8}) -> 0x[\da-f]*([\da-f]{8}) /.exec(output) ?? [];
  assert.equal(parseInt(weak, 16), parseInt(strong, 16) + 2);
});

test('%DebugPrint shows the parts of every kind of value', () => {
  for (const [expression, shown] of /** @type {[string, RegExp][]} */ ([
    ['-1', /Smi: 0xffffffff \(-1\)/],
    ['1.5', /bits: 0x3ff8000000000000/],
    ['2n ** 64n', /limbs: 2/],
    ['undefined', /ODDBALL.*value: undefined/s],
    ['Symbol("s")', /value: Symbol\(s\)/],
    ['"a".repeat(60) + "€"', /UTF-16, rope\n - left: .*String\[60\].*\n - right: .*#€/],
    ['[1.5, , 2]', /HOLEY_DOUBLE_ELEMENTS.*length: 3.* 0: 1.5\n +2: 2\n/s],
    ['Object.assign([], { 5000: 1 })', /elements dictionary: 1 entries.* 5000: 1\n/s],
    [
      '((o) => (delete o.a, o))({ a: 1, b: 2 })',
      /dictionary: 1 entries.*#b: 2 \(data, in the dictionary\), attributes: \[WEC\]/s,
    ],
    ['new Int8Array([5, -6]).subarray(1)', /byte offset: 1\n - length: 1.* 0: -6\n/s],
    ['new SharedArrayBuffer(3)', /byte length: 3\n - shared/],
    ['new Set([1, 2])', /table: 2 entries/],
    ['Promise.resolve(4)', /status: fulfilled\n - result: 4/],
    ['new Proxy([], {})', /target: .*JSArray\[0\].*\n - handler: /],
    ['new Date(9)', /value: 9\n/],
    ['/a+/', /source: .*#a\+/],
    ['Math.abs', /name: abs\n - tier: native/],
  ])) {
    assert.match(watch([], `%DebugPrint(${expression})`), shown);
  }
});

test("%DebugPrint shows a function's feedback", () => {
  const script =
    'function f(o, g) { return g(o.x + 1); } f({ x: 1 }, isNaN); f({ y: 0, x: 0.5 }, isNaN); %DebugPrint(f);';
  const output = watch([], script);
  assert.match(output, /a\.js:1:31: GetNamed x: polymorphic\n( +0x.*<Map.*>: load \(in-object, \w+\)\n){2}/);
  assert.match(output, /: double, double result\n.*: Call \(\): monomorphic\n.*<JSFunction isNaN>\n/);
});

test('--trace-opt names what is optimized, and --no-opt leaves nothing to name', () => {
  assert.match(watch(['--trace-opt'], optimizeReadX), /^\[opt\] outer: \d+ nodes, \d+ bytes/);
  assert.equal(watch(['--trace-opt', '--no-opt'], optimizeReadX), '');
  const loop = 'function spin() { while (!%CurrentFrameIsTurbofan()); } spin();';
  for (const flags of [[], ['--single-threaded']])
    assert.match(watch(['--trace-opt', ...flags], loop), /^\[opt\] spin from its loop at a\.js:1:\d+: /m);
});

test('--trace-deopt gives the reason and the position', () => {
  assert.match(
    watch(['--trace-deopt'], `${optimizeReadX}outer({ y: 0, x: 1 });`),
    /^\[deopt\] outer: wrong hidden class, in \w+ at a\.js:[12]:\d+\n$/,
  );
});

test('--deopt-every-n-times makes checks fail', () => {
  const source = `${optimizeReadX}for (let i = 0; i < 9; i++) outer(point);`;
  assert.match(watch(['--trace-deopt', '--deopt-every-n-times=3'], source), /outer: --deopt-every-n-times/);
});

test('--trace-inlining gives each decision', () => {
  assert.equal(watch(['--trace-inlining'], optimizeReadX), '[inlining] readX at a.js:2:28: inlined\n');
  assert.match(
    watch(['--trace-inlining'], `%NeverOptimizeFunction(readX);${optimizeReadX}`),
    /^\[inlining\] readX at a\.js:2:28: not inlined: it must not be optimized\n$/,
  );
});

test('--print-ir prints the graph after one pass or after all', () => {
  /** @param {string} pass */
  const titles = (pass) => watch([`--print-ir=${pass}`], optimizeReadX).match(/^--- .* ---$/gm) ?? [];
  assert.deepEqual(titles('ranges'), ['--- outer after ranges ---']);
  assert.ok(titles('all').length > 8);
  assert.match(watch(['--print-ir=build'], optimizeReadX), /^b0:\n[^]*CheckMaps[^]*LoadField[^]*Return/m);
});

test('a loop over short-lived objects has no call and no allocation', () => {
  const source = `class Vector {
      constructor(x, y) { this.x = x; this.y = y; }
      plus(other) { return new Vector(this.x + other.x, this.y + other.y); }
      scaled(by) { return new Vector(this.x * by, this.y * by); }
      dot(other) { return this.x * other.x + this.y * other.y; }
    }
    function run(count) {
      let sum = 0.5;
      for (let i = 0; i < count; i++) sum += new Vector(i, 0.5).plus({ x: 1.5, y: i }).scaled(0.5).dot(new Vector(1, 1));
      return sum < 0;
    }
    run(5); run(5); %OptimizeFunctionOnNextCall(run); run(5);`;
  const graph = watch(['--print-ir=dead-code'], source);
  assert.match(graph, /\(loop\)[^]*FloatMultiply/);
  assert.doesNotMatch(graph, /Allocate|Call|Construct|ToTagged|Store/);
  assert.match(watch(['--print-ir=dead-code', '--disable-pass=escape'], source), /Allocate/);
  // Deoptimizations and interrupts are handled behind the returns.
  const [usualWay] = watch(['--print-opt-code'], source).split(/ ret\n/);
  assert.match(usualWay, /mulsd/);
  assert.doesNotMatch(usualWay, / call /);
  assert.equal(watch(['--trace-gc'], `${source} run(1e6);`), '');
});
