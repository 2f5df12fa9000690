// Classes, `super` and private names.

class Base {
  static #count = 0;
  #secret = ++Base.#count;
  ['computed'] = () => this;
  constructor(...values) { this.values = values; }
  #double() { return this.#secret * 2; }
  get #both() { return this.#secret; }
  set #both(value) { this.#secret = value; }
  static #hidden() { return 'hidden'; }
  double() { return this.#double(); }
  bump() { return ++this.#both; }
  static reveal() { return this.#hidden(); }
  static has(o) { return [#secret in o, #double in o, #hidden in o]; }
  static { this.ready = true; }
}

class Derived extends Base {
  field = super.double();
  double() { return super.double() + 1; }
}

const instance = new Derived(1, 2);
assertEquals([[1, 2], 2, 3, 2, true], [instance.values, instance.field, instance.double(), instance.bump(), Base.ready]);
assertSame(instance, instance.computed());
assertEquals('computed', instance.computed.name);
assertEquals([[true, true, false], [false, false, true]], [Base.has(instance), Base.has(Base)]);
assertEquals('hidden', Base.reveal());
assertThrows(() => Derived.reveal(), TypeError);
assertThrows(() => Base.prototype.double.call({}), TypeError);
assertThrows(() => Base(), TypeError);
assertEquals([], Object.keys(Base.prototype));

(function derivedConstructors() {
  assertThrows(() => new class extends Base { constructor() {} }, ReferenceError);
  assertThrows(() => new class extends Base { constructor() { super(); super(); } }, ReferenceError);
  assertThrows(() => new class extends Base { constructor() { try { return 1; } catch { return {}; } } }, TypeError);
  assertEquals(5, new class extends Base { x = 5; constructor() { (() => super())(); } }().x);
  assertThrows(() => class extends 1 {}, TypeError);
  assertThrows(() => class C extends C {}, ReferenceError);
})();

(function objectLiterals() {
  const key = Symbol('key');
  const o = {
    a: 1, a: 2, 1: 'one', ...{b: 3},
    __proto__: {greet: () => 'hello'},
    greet() { super.mark = true; return super.greet(); },
    get [key]() { return 0; },
    ['k' + 1]: class {},
  };
  assertEquals(['hello', true, 2, 'k1'], [o.greet(), o.mark, o.a, o.k1.name]);
  assertEquals(['1', 'a', 'b', 'greet', 'k1', 'mark'], Object.keys(o));
  assertEquals('get [key]', Object.getOwnPropertyDescriptor(o, key).get.name);
})();
