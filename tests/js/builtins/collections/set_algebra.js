const small = new Set([3, 2]);
const large = new Set([1, 2, 4, 5]);
assertEquals([3, 2, 1, 4, 5], [...small.union(large)]);
assertEquals([2], [...small.intersection(large)]);
assertEquals([2], [...large.intersection(small)]);
assertEquals([3], [...small.difference(large)]);
assertEquals([1, 4, 5], [...large.difference(small)]);
assertEquals([3, 1, 4, 5], [...small.symmetricDifference(large)]);
assertTrue(new Set([2]).isSubsetOf(small));
assertFalse(small.isSubsetOf(large));
assertTrue(large.isSupersetOf(new Map([[4, 0]])));
assertFalse(small.isDisjointFrom(large));
assertTrue(large.isDisjointFrom(new Set([0])));

// The result's table shrinks under the loop that empties it.
const many = new Set(Array.from({ length: 40 }, (_, i) => i));
assertEquals([39], [...many.difference({ size: Infinity, has: (n) => n < 39, keys: assertUnreachable })]);

let closed = false;
const setLike = {
  size: 1,
  has: assertUnreachable,
  *keys() {
    try {
      yield 9;
    } finally {
      closed = true;
    }
  },
};
assertFalse(large.isSupersetOf(setLike));
assertTrue(closed);
assertThrows(() => small.union([1]), TypeError, 'The .size property is NaN');
assertThrows(() => small.union({ ...setLike, size: -1 }), RangeError);
