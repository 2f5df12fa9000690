// A function is compiled on its first call, from what the first parse noted about it and its surroundings.

function threeLevels(a) {
  let b = 2;
  function middle() {
    return () =>
      function () {
        return a + b++ + (() => c)();
      };
  }
  const c = 4;
  const innermost = middle()();
  return [innermost(), innermost(), b];
}
assertEquals([7, 8, 4], threeLevels(1));

// A check for the dead zone stays wherever hoisting or a switch can get ahead of a declaration.
assertThrows(() => {
  read();
  let value;
  function read() {
    return () => value, value;
  }
}, ReferenceError);
assertThrows(() => {
  switch (1) {
    case 0:
      let value;
    case 1:
      (() => value)();
  }
}, ReferenceError);

// An arrow's parameters are read twice, and its body ends where its surroundings say.
function arrows(x) {
  for (var read = (a = () => x, { b = a } = {}) => b() in {});
  return read;
}
assertEquals(1, arrows(1)());

// Names with escapes, and source in two bytes.
assertEquals(3, (0, eval)('function λ(\\u0061, 𠮷) { return () => () => a + 𠮷 } λ(1, 2)()()'));

// Strictness comes from around the function, and from a class even in its heritage.
class Holder extends (function () {
  return this === undefined ? Object : null;
})() {}
assertTrue(new Holder() instanceof Object);
