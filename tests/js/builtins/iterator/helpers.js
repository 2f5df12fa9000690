let closes = 0;
function naturals(limit = Infinity) {
  let n = 0;
  return Iterator.from({
    next: () => ({ done: n >= limit, value: n++ }),
    return: () => ({ closes: closes++ }),
  });
}
function assertCloses(expected, action) {
  closes = 0;
  action();
  assertEquals(expected, closes, String(action));
}

assertEquals([4, 16], naturals().drop(1).filter((n) => n % 2 === 0).map((n) => n * n).take(2).toArray());
assertEquals([0, 0, 1, 1], [...naturals(2).flatMap((n, index) => [n, index])]);
assertEquals([[0, 1], [2]], [...naturals(3).chunks(2)]);
assertEquals([[0, 1], [1, 2]], [...naturals(3).windows(2).map((window) => window.splice(0))]);
assertEquals([], [...naturals(1).windows(2)]);
assertEquals([[0]], [...naturals(1).windows(2, 'allow-partial')]);
assertEquals([0, 'a'], [...Iterator.concat(naturals(1), [], new Set('a'))]);

assertEquals(6, naturals(4).reduce((sum, n) => sum + n));
assertEquals(3, naturals().find((n) => n > 2));
assertTrue(naturals(3).every((n) => n < 3));
assertFalse(naturals(3).some((n) => n > 2));
assertTrue(naturals().includes(5));
assertFalse(naturals(9).includes(5, 6));
assertThrows(() => naturals(0).reduce(() => {}), TypeError, 'Reduce of a done iterator with no initial value');

assertCloses(0, () => naturals(2).forEach(() => true));
assertCloses(1, () => naturals().take(1).toArray());
assertCloses(1, () => naturals().some(() => true));
assertCloses(1, () => naturals().map(String).return());
assertCloses(1, () => assertThrows(() => naturals().map(() => null.x).next(), TypeError));
assertCloses(1, () => assertThrows(() => naturals().take(-1), RangeError));
assertCloses(1, () => assertThrows(() => naturals().flatMap(String).next(), TypeError));
assertCloses(1, () => naturals()[Symbol.dispose]());
assertCloses(2, () => {
  for (const _ of naturals().flatMap(() => naturals())) break;
});

assertEquals([[0, 'a']], [...Iterator.zip([naturals(), ['a']])]);
assertEquals([[0, 'a'], [1, '-']], [...Iterator.zip([naturals(2), ['a']], { mode: 'longest', padding: ['', '-'] })]);
assertEquals([{ x: 0, y: 'a' }], [...Iterator.zipKeyed({ x: naturals(1), y: ['a'] }, { mode: 'strict' })]);
assertCloses(1, () => assertThrows(() => Iterator.zip([[], naturals()], { mode: 'strict' }).next(), TypeError));

const reentrant = naturals().map(() => reentrant.next());
assertThrows(() => reentrant.next(), TypeError, 'Generator is already running');
assertThrows(() => new Iterator(), TypeError);
class Empty extends Iterator {
  next = () => ({ done: true });
}
assertEquals([], new Empty().toArray());
