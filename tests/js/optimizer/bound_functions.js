// Optimized code makes bound functions, and reads the targets and values of those that it calls.
'use strict';
load('tests/js/optimizer/_tiers.js');

function list(...values) {
  return [this, ...values];
}
const callWithTwo = (f) => f('a', 'b');
callWithTwo(list.bind(0));
callWithTwo(list.bind(1));
optimize(callWithTwo, list.bind(2));

assertEquals([undefined, 'a', 'b'], callWithTwo(list.bind()));
for (const count of [1, 2, 3, 6, 7, 5000]) {
  const values = Array.from({ length: count }, (_, index) => index + 0.5);
  assertEquals([...values, 'a', 'b'], callWithTwo(list.bind(...values)));
}
assertEquals([1, 2, 4, 'a', 'b'], callWithTwo(list.bind(1, 2).bind(3, 4)));
const proxy = new Proxy(list, { apply: (target, receiver, values) => [values, receiver] });
assertEquals([[2, 'a', 'b'], 1], callWithTwo(proxy.bind(1, 2)));
assertThrows(() => callWithTwo(class {}.bind(null)), TypeError);
assertOptimized(callWithTwo);

assertEquals('xab', callWithTwo(String.prototype.concat.bind('x')));
assertEquals('ab', callWithTwo((a, b) => a + b));

// Optimized code binds a known function itself, until that is described by anything but its source.
function assertBinds(change, length, name, prototype = Function.prototype) {
  const [target, bind] = new Function(`'use strict';
    function target(a, b, c) { return [this, a, b]; }
    return [target, (value) => target.bind(value, 0.5)]; // ${change}`)();
  const first = optimize(bind, 1);
  assertEquals([1, 0.5, 2], first(2));
  change(target);
  const bound = bind(3);
  assertEquals([[3, 0.5, 4], length, name], [bound(4), bound.length, bound.name]);
  assertSame(prototype, Object.getPrototypeOf(bound));
  assertEquals([2, 'bound target'], [first.length, first.name]);
  assertEquals([0.5, 5], new bound(5).slice(1));
}
assertBinds(() => {}, 2, 'bound target');
assertBinds((target) => Object.defineProperty(target, 'length', { value: 9 }), 8, 'bound target');
assertBinds((target) => Object.defineProperty(target, 'name', { value: 'other' }), 2, 'bound other');
const parent = Object.create(Function.prototype);
assertBinds((target) => Object.setPrototypeOf(target, parent), 2, 'bound target', parent);

// One that is never allocated is rebuilt when the code is left.
const arrow = (a, b) => a + b;
function bindAndCall(a, b) {
  const bound = arrow.bind(null, a);
  const next = b + 1;
  return bound(next);
}
assertEquals(4, optimize(bindAndCall, 1, 2));
assertEquals('12x1', bindAndCall(1, '2x'));
