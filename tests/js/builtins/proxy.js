// Each function of Reflect reaches the trap of its name, and without that the target.
const calls = {
  get: ['a'], has: ['a'], deleteProperty: ['b'], defineProperty: ['b', {}], getOwnPropertyDescriptor: ['a'], ownKeys: [],
  getPrototypeOf: [], setPrototypeOf: [null], isExtensible: [], preventExtensions: [], apply: [null, [1]], construct: [[], Object],
  set: ['a', 2, {}],
};
const target = () => Object.assign(function (value) { return [value]; }, { a: 1 });
for (const [name, values] of Object.entries(calls)) {
  const expected = Reflect[name](target(), ...values);
  let count = 0;
  assertEquals(expected, Reflect[name](new Proxy(target(), { [name]: (...all) => (count++, Reflect[name](...all)) }), ...values), name);
  assertEquals(1, count, name);
  assertEquals(expected, Reflect[name](new Proxy(target(), {}), ...values), name);

  const { proxy, revoke } = Proxy.revocable(target(), {});
  revoke();
  assertThrows(() => Reflect[name](proxy, ...values), TypeError, `Cannot perform '${name}' on a proxy that has been revoked`);
}

// No trap can contradict a frozen target.
const lies = {
  get: 2, has: false, set: true, defineProperty: true, getOwnPropertyDescriptor: undefined, ownKeys: ['a'],
  getPrototypeOf: null, setPrototypeOf: true, isExtensible: true, construct: 1,
};
for (const [name, lie] of Object.entries(lies)) {
  assertThrows(() => Reflect[name](new Proxy(Object.freeze(target()), { [name]: () => lie }), ...calls[name]), TypeError, /proxy/);
}
assertThrows(() => Object.keys(new Proxy({}, { ownKeys: () => ['0', '0'] })), TypeError, /duplicate/);
