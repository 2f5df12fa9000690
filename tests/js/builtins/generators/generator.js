function* echo(log) {
  try {
    log.push(yield 1);
    yield 2;
  } catch (error) {
    yield 'caught ' + error;
  } finally {
    log.push('finally');
  }
  return 3;
}

let log = [];
let generator = echo(log);
assertEquals({ value: 1, done: false }, generator.next('ignored'));
assertEquals({ value: 2, done: false }, generator.next('sent'));
assertEquals({ value: 'caught x', done: false }, generator.throw('x'));
assertEquals({ value: 4, done: true }, generator.return(4));
assertEquals({ value: undefined, done: true }, generator.next());
assertEquals(['sent', 'finally'], log);

// One that has not started never runs.
generator = echo((log = []));
assertThrows(() => generator.throw(new RangeError()), RangeError);
assertTrue(generator.next().done);
assertEquals([], log);

generator = (function* () {
  generator.next();
})();
assertThrows(() => generator.next(), TypeError, 'Generator is already running');
assertTrue(generator.next().done);

// `yield*` hands on the inner result object itself, and `for…of` reads it.
const result = { value: 'inner' };
function* delegating() {
  let turns = 0;
  yield yield* { [Symbol.iterator]: () => ({ next: () => (turns++ === 0 ? result : { done: true, value: 'end' }) }) };
  yield* echo([]);
}
assertSame(result, delegating().next());
assertEquals(['inner', 'end', 1, 2], [...delegating()]);
for (const value of echo((log = []))) break;
assertEquals(['finally'], log);

const GeneratorFunction = echo.constructor;
assertEquals([5], [...new GeneratorFunction('a', 'yield a')(5)]);
echo.prototype = null;
assertSame(GeneratorFunction.prototype.prototype, Object.getPrototypeOf(echo()));

Object.getPrototypeOf(delegating.prototype).next = () => ({ done: true });
assertEquals([], [...delegating()]);
