// `instanceof` looks through a bound function, even one with the same properties as an ordinary function.
function isInstance(value, constructor) {
  return value instanceof constructor;
}
function Target() {}
function Other() {}
const bound = Object.defineProperty(Target.bind(), 'prototype', { value: Other.prototype, writable: true });

for (let i = 0; i < 200; i++) assertTrue(isInstance(new Other(), Other));
%OptimizeFunctionOnNextCall(isInstance);
assertFalse(isInstance(new Other(), bound));
assertTrue(isInstance(new Target(), bound));
