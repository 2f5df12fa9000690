// Assertions, loaded before every script test. The expected value comes first, as in V8's tests.
// Loading this file allocates little, since it also runs with a collection at every allocation.

function fail(problem, message) {
  throw new Error(message === undefined ? problem : message + ': ' + problem);
}

// Shows a value in a failure message.
function describeValue(value, depth = 0) {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'bigint') return value + 'n';
  if (typeof value === 'function') return 'function ' + value.name;
  if (Object.is(value, -0)) return '-0';
  if (typeof value !== 'object' || value === null) return String(value);
  if (value instanceof Error || value instanceof RegExp || value instanceof Date) return String(value);
  if (depth > 3) return '...';
  const describeInner = (inner) => describeValue(inner, depth + 1);
  if (Array.isArray(value)) return '[' + value.slice(0, 50).map(describeInner).join(', ') + ']';
  if (value instanceof Map || value instanceof Set) return value.constructor.name + describeInner([...value]);
  return '{' + Object.keys(value).map((key) => key + ': ' + describeInner(value[key])).join(', ') + '}';
}

// Primitives and functions are equal if they are the same value. Arrays are equal if their elements are,
// whatever other properties they have; a hole is not undefined. Other objects need the same kind, the same
// contents and equal enumerable properties, in any order.
function deepEquals(a, b) {
  if (Object.is(a, b)) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false;
  const kind = Object.prototype.toString.call(a);
  if (kind !== Object.prototype.toString.call(b)) return false;
  switch (kind) {
    case '[object Array]':
      if (a.length !== b.length) return false;
      for (let i = 0; i < a.length; i++) {
        if (i in a !== i in b || !deepEquals(a[i], b[i])) return false;
      }
      return true;
    case '[object Map]':
    case '[object Set]':
      return deepEquals([...a], [...b]);
    case '[object ArrayBuffer]':
    case '[object SharedArrayBuffer]':
      return deepEquals(new Uint8Array(a), new Uint8Array(b));
    case '[object Error]':
    case '[object RegExp]':
      return String(a) === String(b);
    case '[object BigInt]':
    case '[object Boolean]':
    case '[object Date]':
    case '[object Number]':
    case '[object String]':
    case '[object Symbol]':
      return Object.is(a.valueOf(), b.valueOf());
  }
  const keys = Object.keys(a);
  if (keys.length !== Object.keys(b).length) return false;
  for (let i = 0; i < keys.length; i++) {
    if (!Object.hasOwn(b, keys[i]) || !deepEquals(a[keys[i]], b[keys[i]])) return false;
  }
  return true;
}

function assertSame(expected, actual, message) {
  if (Object.is(expected, actual)) return;
  fail('expected ' + describeValue(expected) + ' itself, got ' + describeValue(actual), message);
}

function assertEquals(expected, actual, message) {
  if (deepEquals(expected, actual)) return;
  fail('expected ' + describeValue(expected) + ', got ' + describeValue(actual), message);
}

function assertTrue(actual, message) {
  assertEquals(true, actual, message);
}

function assertFalse(actual, message) {
  assertEquals(false, actual, message);
}

function assertUnreachable(message) {
  fail('reached code that must not run', message);
}

function checkThrown(error, type, text) {
  if (type !== undefined && !(error instanceof type)) {
    fail('expected a ' + type.name + ', got ' + describeValue(error));
  }
  if (typeof text === 'string') {
    assertEquals(text, error.message);
  } else if (text !== undefined && !text.test(error.message)) {
    fail('expected a message that matches ' + text + ', got ' + describeValue(error.message));
  }
  return error;
}

// Calls a function, or evaluates a string as global code, and returns what it throws. `type` is the error's
// constructor and `text` its exact message or a pattern for it. Both are optional.
function assertThrows(code, type, text) {
  if (typeof code !== 'function' && typeof code !== 'string') fail('assertThrows needs a function or a string');
  try {
    if (typeof code === 'string') (0, eval)(code);
    else code();
  } catch (error) {
    return checkThrown(error, type, text);
  }
  fail('expected an exception from ' + code);
}

// The same for a promise. Await the result.
function assertRejects(promise, type, text) {
  return promise.then(
    (value) => fail('expected a rejection, got ' + describeValue(value)),
    (error) => checkThrown(error, type, text),
  );
}

// Runs an async function. If it throws, the rejection goes unhandled and the shell exits with 1. If it never
// finishes, the test runner misses the second mark.
function testAsync(body) {
  testAsync.count = (testAsync.count ?? 0) + 1;
  const name = body.name + '#' + testAsync.count;
  print('[async started] ' + name);
  body().then(() => print('[async finished] ' + name));
}
