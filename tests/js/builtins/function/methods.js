function list(a, b, c) { 'use strict'; return [this, ...arguments]; }
assertEquals([undefined], list.call());
assertEquals([1, 2, undefined], list.apply(1, { 0: 2, length: 2 }));

const bound = list.bind(1, 2).bind(9, 3);
assertEquals([1, 2, 3, 4], bound(4));
assertEquals(['bound bound list', 1], [bound.name, bound.length]);
assertEquals(['length', 'name'], Reflect.ownKeys(bound));
assertEquals('function () { [native code] }', String(bound));
Object.defineProperties(list, { name: { value: 0 }, length: { value: Infinity } });
assertEquals(['bound ', Infinity], [list.bind().name, list.bind(0, 0).length]);

class Point { constructor(x, y) { this.parts = [x, y, new.target]; } }
const BoundPoint = Point.bind(null, 1);
assertEquals([1, 2, Point], new BoundPoint(2).parts);
assertTrue(new Point() instanceof BoundPoint);
assertThrows(() => new (Math.max.bind())(), TypeError);

assertEquals(null, function () {}.caller);
assertThrows(() => list.caller, TypeError);
assertEquals(3, new Function('a', 'b', 'return a + b')(1, 2));

function whoCalls() {
  return whoCalls.caller;
}
function sloppyCaller() {
  return whoCalls.call();
}
assertSame(sloppyCaller, sloppyCaller());
assertSame(null, (() => whoCalls())());
