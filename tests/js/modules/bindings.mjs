import Counter, { count, increment, 'the limit' as limit } from './_counter.mjs';
import data from './_data.json' with { type: 'json' };

increment();
assertEquals([1, 3, 'default', 42], [count, limit, Counter.name, data.answer]);
assertEquals(1, eval('count'));
assertThrows(() => (count = 2), TypeError);
assertSame(undefined, this);
assertSame(import.meta, (() => import.meta)());
