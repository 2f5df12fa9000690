// Patterns in declarations, assignments and parameters.

(function arrays() {
  let [a, , b, c] = [1, 2, 3];
  assertEquals([1, 3, undefined], [a, b, c]);
  [a, b] = [b, a];
  assertEquals([3, 1], [a, b]);
  const o = {};
  [o.x = 5, [a], ...o.rest] = [undefined, 'hi', 8, 9];
  assertEquals([{x: 5, rest: [8, 9]}, 'h'], [o, a]);
  assertThrows(() => { const [x] = null; }, TypeError);
})();

(function objects() {
  const {a, ['b']: {c = a}, 0: zero, ...rest} = {a: 1, b: {}, 0: 'z', d: 4};
  assertEquals([1, 1, 'z', {d: 4}], [a, c, zero, rest]);
  assertThrows(() => { const {} = undefined; }, TypeError);
})();

(function closing() {
  const log = [];
  const counting = (length) => ({
    [Symbol.iterator]() { return this; },
    next: () => ({done: length-- <= 0}),
    return: () => (log.push('closed'), {}),
  });
  let a, b;
  [a, b] = counting(1);
  [...a] = counting(1);
  assertEquals([], log);
  [a] = counting(5);
  assertThrows(() => { [a = null.p] = counting(5); }, TypeError);
  const suspended = (function*() { [a = yield] = counting(5); })();
  suspended.next();
  suspended.return();
  assertEquals(3, log.length);
})();

(function parameters() {
  const f = (a, b = a + 1, {c} = {c: b}, ...[d]) => [a, b, c, d];
  assertEquals([1, 2, 2, undefined], f(1));
  assertEquals([1, 5, 6, 7], f(1, 5, {c: 6}, 7));
  assertThrows(() => ((a = b, b) => 0)(), ReferenceError);
  function separate(x, read = () => x) {
    var x;
    const before = x;
    x = 2;
    return [before, x, read()];
  }
  assertEquals([1, 2, 1], separate(1));
  assertEquals(2, (function(a, a) { return a; })(1, 2));
})();
