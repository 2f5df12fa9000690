// Fast paths notice what script does in the middle of a method.
const shrink = (array, result) => ({ valueOf() { array.length = 1; return result; } });
let array = [1, 2, 3];
assertEquals([1, , ,], array.slice(shrink(array, 0)));
array = [1.5, 2, 3];
assertEquals([7, 7, 7], array.fill(7, shrink(array, 0)));
array = [1, 2, 3];
assertTrue(array.includes(undefined, shrink(array, 0)));
array = [1, 2, 3];
assertEquals([2, 'xx', ,], array.map((value) => { array[1] = 'x'; array.length = 2; return value + value; }));
array = ['c', 'b', 'a'];
assertEquals(['a', 'b', 'c'], array.sort((a, b) => { array.length = 0; return a < b ? -1 : 1; }));

// A hole shows what a prototype has.
array = Object.setPrototypeOf([, 1, ,], Object.assign(Object.create(Array.prototype), { 0: 'first', 2: 'last' }));
assertEquals(0, array.indexOf('first'));
assertEquals('last', array.pop());
assertEquals('first', array.shift());

for (const name of ['push', 'pop', 'shift', 'unshift', 'reverse', 'sort']) {
  assertThrows(() => Object.freeze([2, 1])[name](name === 'sort' ? undefined : 0), TypeError);
}
assertThrows(() => Object.defineProperty([], 'length', { writable: false }).push(1), TypeError);
assertThrows(() => [].push.call({ length: 2 ** 53 - 1 }, 1), TypeError);
assertThrows(() => [].map.call(null), TypeError, 'Array.prototype.map called on null or undefined');

array = [1, [2]];
array[1].push(array);
assertEquals('1,2,', String(array));

// A site that sets lengths has a shortcut, which is for plain arrays and valid lengths only.
{
  const resize = (array, length) => {
    'use strict';
    array.length = length;
    return array;
  };
  for (let round = 0; round < 4; round++) assertEquals([1], resize([1, 2, 3], 1));
  assertEquals([1, , ,], resize([1], 3));
  assertThrows(() => resize([1], -1), RangeError);
  assertThrows(() => resize(Object.seal([1, 2]), 1), TypeError);
  assertThrows(() => resize(Object.defineProperty([1, 2], 'length', { writable: false }), 1), TypeError);
}
