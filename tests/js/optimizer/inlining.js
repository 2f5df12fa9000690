// Each kind of call is inlined. A callee that is not optimized itself, but runs in an optimized frame, was.
load('tests/js/optimizer/_tiers.js');

let inlinedCalls = 0;
function note(value) {
  if (%CurrentFrameIsTurbofan()) inlinedCalls++;
  return value;
}
note(0);
%DeoptimizeFunction(note);

function assertInlines(count, expected, f, ...values) {
  optimize(f, ...values);
  inlinedCalls = 0;
  assertEquals(expected, f(...values), String(f));
  assertOptimized(f);
  if (!testChoosesTiers) return;
  assertFalse(%ActiveTierIsTurbofan(note));
  assertEquals(count, inlinedCalls, String(f));
}

const add = (a, b) => note(a + b);
assertInlines(1, 3, (a) => add(a, 2), 1);

class Base {
  #hidden = 4;
  constructor(x) {
    this.x = note(x);
  }
  method(by) {
    return note(this.x * by);
  }
  get double() {
    return note(this.x * 2);
  }
  set double(value) {
    this.x = note(value >> 1);
  }
  #reveal() {
    return note(this.#hidden);
  }
  reveal() {
    return this.#reveal();
  }
}
class Derived extends Base {
  constructor(x) {
    super(x + 1);
  }
  method(by) {
    return super.method(by) + 1;
  }
}
const base = new Base(5);
const derived = new Derived(5);
base.x = 6;
assertInlines(1, 12, (object) => object.method(2), base);
assertInlines(1, 13, (object) => object.method(2), derived);
assertInlines(1, 4, (object) => object.reveal(), base);
assertInlines(1, 12, (object) => object.double, base);
assertInlines(1, 12, (object) => (object.double = 12), base);
assertInlines(1, 7, (x) => new Base(x).x, 7);
assertInlines(1, 8, (x) => new Derived(x).x, 7);

// Two targets at one site.
assertInlines(2, 25, (objects) => {
  let sum = 0;
  for (let i = 0; i < objects.length; i++) sum += objects[i].method(2);
  return sum;
}, [base, derived]);

// A closure made on the spot, and any of a function's closures.
assertInlines(1, 3, (a) => ((b) => note(a + b))(2), 1);
const adder = (amount) => (value) => note(value + amount);
assertInlines(2, 13, (adders) => {
  let value = 10;
  for (let i = 0; i < adders.length; i++) value = adders[i](value);
  return value;
}, [adder(1), adder(2)]);

const bound = add.bind(null, 10);
assertInlines(1, 3, (a) => add.call(null, a, 2), 1);
assertInlines(1, 3, (a) => add.apply(null, [a, 2]), 1);
function forward() {
  return add.apply(this, arguments);
}
assertInlines(1, 3, (a) => forward(a, 2), 1);
assertInlines(1, 3, (a) => add(...[a, 2]), 1);
assertInlines(1, 11, (a) => bound(a), 1);

const numbers = [1, 2, 3];
assertInlines(3, undefined, (array) => array.forEach((item) => note(item)), numbers);
assertInlines(3, [2, 4, 6], (array) => array.map((item) => note(item * 2)), numbers);
assertInlines(3, [1, 3], (array) => array.filter((item) => note(item & 1)), numbers);
assertInlines(3, 6, (array) => array.reduce((sum, item) => note(sum + item), 0), numbers);
assertInlines(2, true, (array) => array.some((item) => note(item === 2)), numbers);
assertInlines(2, false, (array) => array.every((item) => note(item < 2)), numbers);
assertInlines(2, 2, (array) => array.find((item) => note(item > 1)), numbers);
assertInlines(2, 1, (array) => array.findIndex((item) => note(item > 1)), numbers);

// This way of telling does tell.
const opaque = () => note(1);
%NeverOptimizeFunction(opaque);
assertInlines(0, 1, () => opaque());
