// Variables serve directly as operands and results. None of that may be visible.

(function laterOperandAssignsEarlierOne() {
  let x = 1;
  assertEquals(3, x + (x = 2));
  assertEquals([2, 2, 3], [x, x++, x]);
  assertEquals({a: 3, b: 4}, {a: x, b: ++x});
  x += (x = 10);
  assertEquals(14, x);
  x = x++;
  assertEquals(14, x);
  assertFalse(x === (x = 0));

  const first = {m() { return this; }};
  let o = first;
  assertSame(first, o.m(o = null));
  o = first;
  o.p = (o = 5);
  assertEquals(5, first.p);
  let f = () => 'old';
  assertEquals('old', f(f = () => 'new'));
  let i = 0;
  const list = [];
  list[i] = i = 7;
  assertEquals([7], list);
  switch (i) {
    case (i = 1): fail('compared the new value');
  }
})();

(function resultIsWrittenLast() {
  let x = 'old', zero = 0;
  x = zero || x;
  x = {a: 1, [x]: x};
  assertEquals({a: 1, old: 'old'}, x);
  x = 2;
  x = 1 + x + x;
  x = `${x}-${x}`;
  x = [...x, x];
  assertEquals(['5', '-', '5', '5-5'], x);
  x = 1;
  try {
    x = [0, ...null];
  } catch {}
  assertEquals(1, x);
  let {a, b} = x = {a: 1, b: 2};
  ({a: x, b} = x);
  assertEquals([1, 1, 2], [x, a, b]);
})();

(function foldedConstants() {
  assertEquals([-0, 7, 0.5, -1, 4294967295, -2147483648, NaN, true], [-0, 1 + 2 * 3, 1 / 2, ~0, -1 >>> 0, 1 << 31, 0 / 0, !0]);
  assertEquals('12', '1' + 2);
})();

(function comparisons() {
  const isZero = (x) => x === 0;
  assertTrue(isZero(-0));
  const notLess = (a, b) => !(a < b);
  assertTrue(notLess(NaN, 1));
  assertEquals([true, true, false], [null, undefined, 0].map((x) => x == null));
  assertEquals([true, false], [null, fail].map((x) => 'object' === typeof x));
  assertTrue(typeof undeclared === 'undefined');
  assertTrue(1 < 2 == true);
})();

(function keysAreConvertedOnce() {
  let count = 0;
  const key = {toString() { count++; return 'k'; }};
  const o = {k: 1};
  o[key] += 1;
  o[key]++;
  o[key] &&= 9;
  assertEquals([3, 9], [count, o.k]);
  assertThrows(() => { null[key] += 1; }, TypeError);
  assertEquals(3, count);
})();

(function optionalChains() {
  const o = {m() { return this; }, none: null};
  assertSame(o, o?.m());
  assertSame(o, (o?.m)());
  assertSame(o, o.m?.());
  assertEquals(undefined, o.none?.a.b[fail('evaluated')]());
  assertTrue(delete o.none?.a);
  assertTrue(delete o?.none);
  assertFalse('none' in o);
})();
