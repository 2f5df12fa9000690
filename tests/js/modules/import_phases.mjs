import defer * as deferred from './_deferred.mjs';
import defer * as failing from './_deferred_throws.mjs';
import defer * as self from './import_phases.mjs';
import text from './_text.txt' with { type: 'text' };

// What has a top-level await runs at once. The rest waits until an export is looked at.
assertEquals(['slow starts', 'slow ends'], order);
assertEquals('Deferred Module', deferred[Symbol.toStringTag]);
assertSame(deferred, await import.defer('./_deferred.mjs'));
let inspect;
console.log({
  [Symbol.for('nodejs.util.inspect.custom')]: (depth, options, given) => ((inspect = given), ''),
});
assertEquals('[Deferred Module: null prototype] {}', inspect(deferred));
assertEquals(2, order.length);

// Caches see changes, and never skip the running.
for (let turn = 1; turn < 20; turn++) {
  assertEquals([turn, turn], [deferred.increment(), deferred.count]);
  assertThrows(() => failing.value, RangeError, 'when used');
}
assertEquals(['slow starts', 'slow ends', 'deferred runs'], order);
assertEquals(['count', 'increment'], Object.keys(deferred));
assertThrows(() => self.anything, TypeError, /is still running/);

await assertRejects(import.source('./_counter.mjs'), SyntaxError, /has no source object/);
assertEquals('café\n', text);
