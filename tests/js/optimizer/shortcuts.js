// Each shortcut of the graph builder, with the inputs that must not take it.
load('tests/js/optimizer/_tiers.js');

const join = (...parts) => parts.join('');
agree('a !== a', [[1], [NaN], ['a'], [{}], [1.5], [1n]]);
for (const test of ['a >= "m"', 'a < "mm"', '"m" > a', 'a <= ""', 'a < b']) {
  agree(test, [['z', 'y'], ['', ''], ['m', 'mm'], ['ma', 'm'], ['mm', 'mm'], ['ā', 'é'], ['abcde', 'abcéd'], [1, 2]]);
}
agree('(() => { switch (a) { case "if": return 1; case "else": return 2; case "": return 3; case "while": return 4; } })()', [
  [join('wh', 'ile')], [join('i', 'f')], [join('e', 'lse')], [''], [join('a', 'bc')], ['x'.repeat(34)], [2], [new String('if')],
]);

// Loops of a known length are unrolled.
const sum = (head, body = '') => `(() => { let sum = 0; for (${head}) { ${body} sum = sum * 3 + a[i]; } return sum; })()`;
const rows = [[[1, 2, 3, 4, 5, 6], -1], [[1, 2, 3, 4, 5, 6], 2], [[1, 2], -1], [[1, 2, 0.5, '4', 5, 6], 4]];
for (const head of ['let i = 0; i < 4; i++', 'let i = 5; i >= 0; i--', 'let i = 0; i <= 5; i += 2', 'let i = 0.5; i < 3; i++']) {
  for (const body of ['', 'if (i === b) break;', 'if (i === b) continue;']) agree(sum(head, body), rows);
}
agree(sum('let i = 0; i < 4; i++', 'if (sum === b) { sum = 1; i -= 2; }'), [[[1, 2, 3, 4], -1], [[1, 2, 3, 4], 5]]);

// A load by the key of a `for…in`, at a site that has seen many classes.
function valuesOf(object, other = object, act = () => {}) {
  const values = [];
  for (const key in object) {
    act(object);
    values.push(other[key]);
  }
  return values;
}
for (let index = 0; index < 8; index++) valuesOf({ ['key' + index]: index, last: 0 });
optimize(valuesOf, { x: 1, y: 'two' });
const grown = {};
for (const key of 'abcdefgh') grown[key] = key;
assertEquals([...'abcdefgh'], valuesOf(grown));
const fractions = { p: 0.5, q: 1.5 };
const copied = valuesOf(fractions);
fractions.p += 1;
assertEquals([0.5, 1.5], copied);
assertEquals([3, 1], valuesOf({ get g() { return 3; }, h: 1 }));
assertEquals([2], valuesOf(Object.defineProperty({ hidden: 1, shown: 2 }, 'hidden', { enumerable: false })));
assertEquals([2], valuesOf({ [Symbol.iterator]: 1, shown: 2 }));
assertEquals([2, 1], valuesOf({ x: 0, y: 0 }, { y: 1, x: 2 }));
assertEquals([undefined], valuesOf({ x: 0 }, 5));
assertEquals([1, 3], valuesOf({ x: 1, y: 2, z: 3 }, undefined, (object) => delete object.y));

// A site that has met odd keys still reads the elements that are there.
const at = (list, index) => list[index];
for (const key of [0, -1, 'length', 1, 'x', 0.5]) at([1, 2], key);
optimize(at, [1, 2], 1);
assertEquals([2, undefined, undefined, 0.5, 'b'], [at([1, 2], 1), at([1], -1), at([1], 1), at([0.5], 0), at('ab', 1)]);
assertEquals('inherited', at(Object.setPrototypeOf([, 1], ['inherited']), 0));

// Objects with an outdated class are brought up to date without a deoptimization for each.
class Item {
  constructor(price) {
    this.price = price;
  }
}
const items = Array.from({ length: 6 }, (_, index) => new Item(index));
const priceOf = (item) => item.price;
optimize(priceOf, new Item(0.5));
assertEquals(0, priceOf(items[0]));
assertEquals(1, optimize(priceOf, items[1]));
assertEquals([2, 3, 4, 5], items.slice(2).map(priceOf));
assertOptimized(priceOf);

agree('[0, ...a, ...b]', [[[1], [2]], [[], ['x']], [[0.5], [1]], [[, 1], 'ab'], [new Set([1, 0.5, 'a']), [1]], [[1], 2]]);

// Three strings are joined at once, unless something sees the first two joined.
const long = 'x'.repeat(50);
const pieces = [['ab', 'cd'], ['', ''], ['', 'c'], ['ā', 'b'], [long, 'b'], [long + 'a', 'ā'], ['a', long], ['a', 1], [1, 'b']];
for (const source of ['a + b + "!"', '"<" + a + b + b + a', '`${a}-${b}.`', '[a += b, a + b]', 'a += b + "!"', '(b ? a + b : a) + b']) {
  agree(source, pieces);
}

agree('a[b]', [[{ x: 1 }, undefined], [{ undefined: 2 }, undefined], [{ x: 1 }, 'x'], [{ undefined: 2 }, 'undefined'], [null]]);

const object = {};
const searches = [[[object, 1], object], [[1, 2], 2], [[-0, 'a'], 0], [[0], -0], [[NaN, 'a'], NaN], [[, 1], undefined], [[undefined], undefined]];
searches.push([['a', long + 'a', join('a', 'b')], 'ab'], [[long + 'a'], long + 'a'], [[1n, 'a'], 1n], [[1], '1'], [Array(40).fill(0).concat(1), 1]);
for (const method of ['indexOf', 'includes']) agree(`a.${method}(b)`, searches);
