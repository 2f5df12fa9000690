const lines = (holder, count) => holder.stack.split('\n').slice(0, count + 1).map((line) => line.trim().replace(/ \(.*\d\)$/, ''));

class Failure extends Error {}
class Task {
  constructor() { this.error = new Failure('text'); }
  static create() { return new Task(); }
  run() { return Reflect.apply(Task.create.bind(Task), null, []); }
}
const runner = { start: function begin() { return [0].map(function each() { return new Task().run.call(new Task()); })[0]; } };
assertEquals(['Error: text', 'at new Task', 'at Task.create', 'at Task.run', 'at each', 'at Array.map (<anonymous>)', 'at Object.begin [as start]'],
             lines(runner.start().error, 6));
assertTrue(/^ {4}at eval \(eval at .*stack\.js:\d+:\d+\), <anonymous>:1:1\)$/.test(eval('new Error()').stack.split('\n')[1]));

// The text is made once, on the first read.
const error = new Error('early');
error.message = 'late';
assertEquals(['Error: late'], lines(Object.create(error), 0));
error.message = 'later';
assertEquals(['Error: late'], lines(error, 0));
error.stack = 1;
assertEquals(1, error.stack);

function inner(holder) { Error.captureStackTrace(holder, inner); return holder; }
function outer() { return inner({ name: 'Own' }); }
assertEquals(['Own', 'at outer'], lines(outer(), 1));
assertThrows(() => Error.captureStackTrace(Object.freeze({})), TypeError);

Error.prepareStackTrace = (_, [site]) => [site.getFunctionName(), site.isToplevel(), site.getFunction(), typeof new Error().stack];
assertEquals(['outer', true, outer, 'string'], outer().stack);
delete Error.prepareStackTrace;

Error.stackTraceLimit = 0;
assertEquals('Error', new Error().stack);
Error.stackTraceLimit = undefined;
assertEquals(undefined, new Error().stack);

Error.stackTraceLimit = 3;
const overflow = assertThrows(function endless() { endless(); }, RangeError);
assertEquals(['at endless', 'at endless', 'at endless'], lines(overflow, 9).slice(1));
