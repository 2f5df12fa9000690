// These methods visit the elements of a sparse array, not its four billion indexes.
const sparse = [];
sparse[4e9] = 'b';
sparse[3e9] = 'c';
sparse[7] = 'b';
assertEquals([3e9, 4e9, 7, false], [sparse.indexOf('c'), sparse.indexOf('b', 8), sparse.lastIndexOf('b', 3e9), sparse.includes('a')]);
assertTrue(sparse.includes(undefined));
assertEquals(['2999999992', '3999999992'], Object.keys(sparse.slice(8)));
assertEquals(['0', '8', '3000000001', '4000000001'], Object.keys([0].concat(sparse)));
assertEquals({ 0: 'b', 1: 'b', 2: 'c' }, { ...sparse.sort() });

// A getter may add an element further on.
const growing = Object.defineProperty([], 5, { get() { growing[2000] = 'late'; } });
growing.length = 3000;
assertEquals(2000, growing.indexOf('late'));
