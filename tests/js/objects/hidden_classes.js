// The same properties in the same order share a class.

function build(...keys) {
  const object = {};
  for (const key of keys) object[key] = 1;
  return object;
}
assertTrue(%HaveSameMap(build('x', 'y'), build('x', 'y')));
assertFalse(%HaveSameMap(build('x', 'y'), build('y', 'x')));
assertFalse(%HaveSameMap(build('x', 'y'), build('x')));
assertTrue(%HaveSameMap({ a: 1, b: 2 }, { a: 3, b: 4 }));
assertFalse(%HaveSameMap({ a: 1, b: 2 }, { b: 2, a: 1 }));

function Point(x, y) {
  this.x = x;
  this.y = y;
}
const first = new Point(1, 2);
const second = new Point(3, 4);
assertTrue(%HaveSameMap(first, second));
first.z = 5;
assertFalse(%HaveSameMap(first, second));
second.z = 6;
assertTrue(%HaveSameMap(first, second));

// The prototype and the attributes are part of the class.
assertFalse(%HaveSameMap(Object.create(first), Object.create(second)));
assertFalse(%HaveSameMap(build('x'), Object.defineProperty({}, 'x', { value: 1 })));
assertFalse(%HaveSameMap(build('x'), Object.freeze(build('x'))));

// A field that comes to hold doubles needs another layout. Older objects migrate when they are next used.
const older = new Point(1, 2);
const newer = new Point(0.5, 2);
assertFalse(%HaveSameMap(older, newer));
assertEquals(1, older.x);
assertTrue(%HaveSameMap(older, newer));

// One that comes to hold anything keeps its class.
assertTrue(%HaveSameMap(newer, new Point(0.5, 'text')));
assertEquals(2, newer.y);

// An object migrates to a class that has given up its slack since the object's own was deprecated.
{
  class Point {
    constructor(x) {
      this.x = x;
    }
  }
  const early = new Point(3);
  const later = Array.from({ length: 20 }, () => new Point(1.5));
  early.x += 1;
  %CollectGarbage();
  assertEquals(4, early.x);
  assertTrue(%HaveSameMap(early, later[19]));
}
