// Optimized code assumes things without checking them, and is thrown away as soon as they change.
load('tests/js/optimizer/_tiers.js');

function assertDepends(f, before, change, after) {
  assertEquals(before, optimize(f), String(f));
  change();
  assertDeoptimized(f);
  assertEquals(after, f(), String(f));
}

globalThis.setting = 1;
assertDepends(() => setting, 1, () => (globalThis.setting = 2), 2);
assertDepends(() => setting, 2, () => Object.defineProperty(globalThis, 'setting', { get: () => 3 }), 3);

const options = { limit: 10 };
assertDepends(() => options.limit, 10, () => (options.limit = 11), 11);
assertDepends(() => options.limit, 11, () => (options.limit = 0.5), 0.5);

class Animal {
  sound() {
    return 1;
  }
}
class Dog extends Animal {}
const dog = new Dog();
assertDepends(() => dog.sound(), 1, () => (Animal.prototype.sound = () => 2), 2);
assertDepends(() => dog.sound(), 2, () => (Dog.prototype.sound = () => 3), 3);
assertDepends(() => dog.legs, undefined, () => (Animal.prototype.legs = 4), 4);
assertDepends(() => dog instanceof Animal, true, () => Object.setPrototypeOf(Dog.prototype, {}), false);

function Thing() {}
Thing.prototype.kind = 'old';
assertDepends(() => new Thing().kind, 'old', () => (Thing.prototype = { kind: 'new' }), 'new');

// The change happens while the code runs.
const gauge = { level: 1 };
function raise(now) {
  if (now) gauge.level = 5;
}
%NeverOptimizeFunction(raise);
function aroundCall(now) {
  const before = gauge.level;
  raise(now);
  return before * 10 + gauge.level;
}
assertEquals(11, optimize(aroundCall, false));
assertEquals(15, aroundCall(true));
assertDeoptimized(aroundCall);

assertDepends(() => Math.abs(-1), 1, () => (Math.abs = () => 7), 7);

const holey = [0, , 2];
assertDepends(() => holey[1], undefined, () => (Array.prototype[1] = 'inherited'), 'inherited');
Array.prototype.length = 0;

const arrayIterator = Object.getPrototypeOf([].values());
const { next } = arrayIterator;
const pair = [1, 2];
function sum() {
  let total = 0;
  for (const item of pair) total += item;
  return total;
}
assertDepends(sum, 3, () => (arrayIterator.next = () => ({ done: true })), 0);
arrayIterator.next = next;

// Code for several closures guesses that they share their outermost large context, and checks that.
{
  const constants = Array.from({ length: 30 }, (_, i) => `c${i}`);
  const makeModule = new Function(
    'base',
    `const ${constants.map((name) => `${name} = base`)}; return (own) => () => own + ${constants.join(' + ')};`,
  );
  const inFirst = makeModule(1);
  assertSame(30, inFirst(0)());
  assertSame(31, optimize(inFirst(1)));
  assertSame(32, inFirst(2)());
  const other = makeModule(2)(0);
  assertSame(60, other());
  assertSame(60, optimize(other));
  assertSame(33, inFirst(3)());
  assertOptimized(other);
}

// Optimized code keeps a prototype's map alive after the prototype, and the cell that a site has cached.
for (let round = 0; round < 5; round++) {
  const read = Function('object', `return object.x + ${round}`);
  (() => {
    const prototype = { x: 1 };
    assertEquals(1, Object.create(prototype).x);
    optimize(read, prototype);
  })();
  gc();
  assertEquals(2 + round, optimize(read, { x: 2 }));
}

// A variable that only gets a default is a constant, unless it had another value first.
for (const [parameter, declaration] of [['', 'var kind;'], ['', 'var kind = 0;'], ['kind', ''], ['kind = 0', 'var kind;'], ['', 'let kind = 0;']]) {
  const [read, define] = new Function(`function* make(${parameter}) {
    ${declaration}
    yield () => kind;
    kind || (kind = {});
    yield (kind || (kind = {}));
  }
  const steps = make(0);
  return [steps.next().value, () => steps.next().value];`)();
  assertFalse(Boolean(optimize(read)));
  const kind = define();
  assertSame(kind, read());
  assertSame(kind, optimize(read));
}
