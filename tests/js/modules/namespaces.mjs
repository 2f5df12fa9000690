import * as counter from './_counter.mjs';
import * as everything from './_everything.mjs';
import * as rival from './_rival.mjs';

// `limit` is ambiguous and `default` is not passed on, but both ways to `count` reach one binding.
assertEquals(['0', 'Counter', 'count', 'increment', 'late', 'self', 'the limit'], Object.keys(everything));
assertSame(everything, everything.self);
assertEquals(3, everything[0]);
assertEquals('[object Module]', Object.prototype.toString.call(counter));
assertSame(null, Object.getPrototypeOf(counter));
assertThrows(() => (counter.count = 1), TypeError);
assertThrows(() => delete counter.count, TypeError);
assertThrows(() => Object.freeze(counter), TypeError);

// Caches see changes, and tell namespaces apart.
const limitOf = (namespace) => namespace.limit;
for (let turn = 1; turn < 20; turn++) {
  counter.increment();
  assertEquals([turn, turn, 3, 4], [counter.count, counter.late, limitOf(counter), limitOf(rival)]);
}
