// Loads that have seen many maps go through the data cache, which must notice all that changes their result.
load('tests/js/optimizer/_tiers.js');

function megamorphic(f, ...rest) {
  const objects = Array.from({ length: 8 }, (_, i) => ({ ['other' + i]: 0, x: i }));
  for (const object of objects) f(object, ...rest);
  optimize(f, objects[0], ...rest);
  return f;
}
%NeverOptimizeFunction(megamorphic);

function dictionary(properties, prototype = Object.prototype) {
  const object = Object.assign(Object.create(prototype), { gone: 0 }, properties);
  delete object.gone;
  return object;
}

// Each is read twice: to fill the entry, and to use it.
function assertReads(expected, f, ...values) {
  assertSame(expected, f(...values));
  assertSame(expected, f(...values));
}

{
  const get = megamorphic((object) => object.x);
  const outside = { a: 1 };
  for (const key of ['b', 'c', 'd', 'e', 'f']) outside[key] = 0;
  outside.x = 'outside';
  assertReads('outside', get, outside);
  const boxed = { fraction: 0, x: 0.5 };
  const before = get(boxed) + get(boxed);
  const copy = get(boxed);
  boxed.x = 1.5;
  assertEquals([1, 0.5], [before, copy]);
  assertReads(1.5, get, boxed);
  for (const value of [1, 1.5, 'text', true, Symbol(), 1n, [], () => {}]) assertReads(undefined, get, value);

  const parent = { x: 'inherited' };
  const child = Object.create(parent);
  const table = dictionary({}, parent);
  for (const object of [child, table]) assertReads('inherited', get, object);
  parent.x = 'changed';
  for (const object of [child, table]) assertReads('changed', get, object);
  table.x = 'own';
  assertReads('own', get, table);
  delete parent.x;
  assertReads(undefined, get, child);
  String.prototype.x = 'of strings';
  assertReads('of strings', get, 'text');
  delete String.prototype.x;
  assertOptimized(get);
}

// What must leave optimized code, once.
const withGetter = { get x() { return 'got'; } };
for (const object of [
  withGetter,
  Object.create(withGetter),
  Object.defineProperty(dictionary({}), 'x', { get: () => 'got' }),
  new Proxy({}, { get: () => 'got' }),
]) {
  const get = megamorphic(new Function('object', `return object.x; // ${Math.random()}`));
  assertReads('got', get, object);
  assertSame('got', optimize(get, object));
}
assertThrows(() => megamorphic((object) => void object.x)(null), TypeError);
assertReads('named', megamorphic((object) => object.name), function named() {});

{
  const get = megamorphic((object, key) => object[key], 'x');
  const symbol = Symbol();
  assertReads(1, get, { [symbol]: 1 }, symbol);
  assertReads(2, get, { longEnoughForARope: 2 }, 'longEnough' + ['ForARope'][0]);
  assertReads(3, get, dictionary({ ab: 3 }), 'a' + ['b'][0]);
  assertReads(2, get, [4, 5], 'length');
  assertReads(5, get, [4, 5], '1');
  assertReads(5, get, [4, 5], 1);
}

// A second load is not replaced by the first across a store, an addition, or a change of length.
{
  const stores = megamorphic((object, alias) => [object.x, (alias.x = 7), object.x], { x: 0 });
  const same = { x: 1 };
  assertEquals([1, 7, 7], stores(same, same));

  const adds = megamorphic((object) => {
    const fresh = {};
    const target = object.x === 'fresh' ? fresh : object;
    return [target.y, (fresh.y = 1), target.y];
  });
  assertEquals([undefined, 1, 1], adds({ x: 'fresh' }));

  const list = [1];
  const pushes = megamorphic((object, array) => [object.length, array.push(1), object.length], [1]);
  assertEquals([1, 2, 2], pushes(list, list));

  const prototype = { shared: 0 };
  const heir = Object.create(prototype);
  const inherits = megamorphic((object) => [object.shared, prototype.shared++, object.shared]);
  const [first, , second] = inherits(heir);
  assertSame(first + 1, second);
}

// A namespace of getters, as bundlers make, stays an ordinary object once it has been compiled against.
{
  const namespace = { first: undefined, second: 2 };
  let value = 1;
  Object.defineProperty(namespace, 'first', { get: () => value });
  const read = () => namespace.first + namespace.second;
  assertSame(3, optimize(read));
  value = 10;
  namespace.second = 20;
  assertSame(30, read());
  Object.defineProperty(namespace, 'first', { value: 100 });
  assertSame(120, read());
}
