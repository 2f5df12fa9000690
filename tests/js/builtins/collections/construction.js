// The constructors' shortcuts, and what makes them take the long way.
assertEquals([1, undefined, 2.5], [...new Set([1, , 2.5, 1])]);
assertEquals([[1, 2], [3, undefined]], [...new Map([[1, 2], [3]])]);
assertEquals([['k', 'v']], [...new Map([{ 0: 'k', 1: 'v' }])]);
assertEquals([[1, 1]], [...new Map(new Set([1]).entries())]);
assertThrows(() => new Map([[1, 2], 3]), TypeError, 'Iterator value 3 is not an entry object');
assertThrows(() => Set(), TypeError, "Constructor Set requires 'new'");

const original = new Map([[1, 'a'], [2, 'b']]);
original.delete(1);
const copy = new Map(original);
copy.set(3, 'c');
assertEquals([2], [...original.keys()]);
assertEquals([2, 3], [...copy.keys()]);

const growing = [1];
Object.defineProperty(growing, 1, { get: () => growing.push(9) });
assertEquals([1, 3, 9], [...new Set(growing)]);

class Doubling extends Set {
  add(value) {
    return super.add(value * 2);
  }
}
assertEquals([2, 4], [...new Doubling(new Set([1, 2]))]);

class Seeded extends Set {
  get add() {
    super.add(0);
    return super.add;
  }
}
assertEquals([0, 1], [...new Seeded(new Set([1]))]);

const masked = new Set([1]);
masked[Symbol.iterator] = () => [7].values();
assertEquals([7], [...new Set(masked)]);

assertEquals([[1, [1, 3]], [0, [2]]], [...Map.groupBy([1, 2, 3], (n) => n % 2)]);
assertEquals('b', copy.getOrInsert(2, 'x'));
assertEquals('x', copy.getOrInsert(4, 'x'));
assertEquals(2, copy.getOrInsertComputed(5, () => copy.set(5, 1) && 2));
assertEquals(2, copy.get(5));

Object.getPrototypeOf(new Set().values()).next = () => ({ done: true });
assertEquals(0, new Set(new Set([1])).size);

assertThrows(() => new Set(1), TypeError, 'number 1 is not iterable (cannot read property Symbol(Symbol.iterator))');
assertThrows(() => copy.forEach('a'), TypeError, 'string "a" is not a function');
