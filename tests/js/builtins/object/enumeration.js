const symbol = Symbol();
const mixed = Object.defineProperty({ b: 1, [symbol]: 2, 1: 3, a: 4.5 }, 'hidden', { value: 5 });
assertEquals(['1', 'b', 'a'], Object.keys(mixed));
assertEquals([['1', 3], ['b', 1], ['a', 4.5]], Object.entries(mixed));
assertEquals(['1', 'b', 'a', 'hidden'], Object.getOwnPropertyNames(mixed));
assertEquals([symbol], Object.getOwnPropertySymbols(mixed));
assertEquals(['0', '1'], Object.keys('ab'));

// The keys that a map has cached are not the script's to change.
Object.keys({ a: 1 })[0] = 'b';
assertEquals(['a'], Object.keys({ a: 1 }));

// A getter changes what is still to come.
assertEquals([1, 'new'], Object.values({ get a() { delete this.b; this.c = 'new'; this.d = 4; return 1; }, b: 2, c: 3 }));
const order = [];
Object.assign(new Proxy({}, { set: (_, key) => order.push(key) }), { [symbol]: 1, a: 2 }, null, 'x');
assertEquals(['a', symbol, '0'], order);

assertEquals({ a: 1 }, Object.fromEntries([['a', 1]]));
assertEquals({ odd: [1, 3], even: [2] }, Object.groupBy([1, 2, 3], (n) => (n % 2 ? 'odd' : 'even')));
