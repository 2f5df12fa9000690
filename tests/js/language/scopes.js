// Where variables live, and the scopes that only run time can tell.

(function temporalDeadZone() {
  assertThrows(() => { x; let x; }, ReferenceError);
  assertThrows(() => { x = 1; let x; }, ReferenceError);
  assertThrows(() => { read(); let x; function read() { return x; } }, ReferenceError);
  assertThrows(() => { for (const x of [x]); }, ReferenceError);
  assertThrows(() => { const x = 1; x++; }, TypeError);
  var early;
  assertEquals(undefined, (() => early && late)());
  let late;
})();

(function argumentsObjects() {
  function mapped(a, b) {
    arguments[0] = 'element';
    b = 'parameter';
    return [a, arguments[1]];
  }
  assertEquals(['element', 'parameter'], mapped(1, 2));
  assertEquals(['element', undefined], mapped(1));
  assertEquals(1, (function(a) { 'use strict'; a = 2; return arguments[0]; })(1));
})();

(function withStatement() {
  var x = 'outer', y = 'outer';
  const o = {x: 1, y: 2, self() { return this; }, [Symbol.unscopables]: {y: true}};
  with (o) {
    x++;
    assertEquals('outer', y);
    assertSame(o, self());
    assertEquals(2, (() => x)());
    assertTrue(delete x);
    assertEquals('outer', x);
  }
})();

(function sloppyEval() {
  const read = () => typeof added;
  eval('var added = 1; function made() { return this; }');
  assertEquals('number', read());
  assertSame(globalThis, made());
  assertTrue(delete added);
  assertEquals('undefined', read());
})();

(function ownName() {
  assertEquals('function', (function f() { f = 1; return typeof f; })());
  assertThrows(function f() { 'use strict'; f = 1; }, TypeError);
})();

(function blockFunctions() {
  assertEquals(undefined, inner);
  { function inner() {} }
  assertEquals('function', typeof inner);
})();

var globalVar = 1;
let globalLet = 2;
const globalConst = 3;
assertEquals([1, undefined], [globalThis.globalVar, globalThis.globalLet]);
assertThrows(() => { globalConst = 4; }, TypeError);
assertThrows(() => (0, eval)('var globalLet'), SyntaxError);
