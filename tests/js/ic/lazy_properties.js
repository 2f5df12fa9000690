// A site's first access may be the one that gives a function its `length` and `name`.
function target(p, q) {}

for (const [key, expected] of [['name', 'bound target'], ['length', 2]]) {
  const load = Function('f', `return f.${key}`);
  const has = Function('f', `return '${key}' in f`);
  const bound = target.bind();
  for (let i = 0; i < 3; i++) assertEquals(expected, load(bound));
  for (let i = 0; i < 3; i++) assertEquals(expected, load({ __proto__: target.bind() }));
  assertTrue(has(target.bind()));
  delete bound[key];
  Object.setPrototypeOf(bound, null);
  assertFalse(has(bound));
}

function store(f, value) {
  f.extra = value;
}
const [fresh, read] = [target.bind(), target.bind()];
assertEquals(2, read.length);
store(fresh, 1);
store(read, 2);
assertEquals([{ extra: 1 }, { extra: 2 }], [{ ...fresh }, { ...read }]);
