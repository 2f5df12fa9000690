// A direct eval sees every variable around it, through functions that were compiled lazily.
function outer(parameter) {
  const constant = 2;
  return function named() {
    return () => eval('[parameter, constant, typeof named, this.x, arguments.length]');
  };
}
assertEquals([1, 2, 'function', 3, 1], outer(1).call({ x: 3 }, 0)());

// Only a sloppy one declares in its caller, where closures made earlier find the variable.
var shadowed = 'global';
(function () {
  const read = () => shadowed;
  eval('"use strict"; var shadowed = "strict"');
  assertEquals('global', read());
  eval('var shadowed = "local"');
  assertEquals('local', read());
  assertTrue(delete shadowed);
  assertEquals('global', read());
  let taken;
  assertThrows(() => eval('{ let taken; { var taken } }'), SyntaxError);
})();
assertThrows('(function () { let a; { eval("var a") } })()', SyntaxError, /'a' has already been declared/);
assertThrows('(function (a = eval("var a")) {})()', SyntaxError);
assertEquals('global', ((shadowed) => (0, eval)('shadowed'))('parameter'));

class Derived extends Array {
  #secret = 5;
  field = () => eval('arguments');
  constructor() {
    eval('super()');
    assertEquals([5, Derived, Array.prototype.at], eval('[this.#secret, new.target, super.at]'));
  }
}
assertThrows(new Derived().field, SyntaxError);
assertThrows(() => eval('super.x'), SyntaxError);

// Code is reused for the same text, which must not show.
const tag = (strings) => strings;
const results = [1, 2].map((value) => [eval('value'), eval('tag`a`'), eval('(function () {})')]);
assertEquals([1, 2], [results[0][0], results[1][0]]);
assertFalse(results[0][1] === results[1][1] || results[0][2] === results[1][2]);

const make = (parameters, body) => Function(parameters, body);
assertEquals('function anonymous(a, b\n) {\nreturn a + b\n}', String(make('a, b', 'return a + b')));
assertEquals('undefined', make('', 'return typeof anonymous')());
assertEquals(0, make('a', '/*\n) {\n*/ return 0')());
assertThrows(() => make('a\n) {\n/*', '*/ return 0'), SyntaxError);
assertThrows(() => make('', '}; {'), SyntaxError);
class Callable extends Function {}
assertTrue(new Callable('') instanceof Callable);
