// Loops, switches, and the ways out of them.

(function switches() {
  function dense(x) {
    switch (x) {
      case -1: return 'minus';
      case 0: return 'zero';
      case 1:
      case 3: return 'odd';
      default: x = 'other';
      case 4: return x;
      case 0: return 'second zero';
    }
  }
  assertEquals(['minus', 'zero', 'zero', 'odd', 'other', 4, 'other', 'other'], [-1, 0, -0, 1, 2, 4, '1', 0.5].map(dense));
  assertThrows(() => {
    switch (1) {
      case 0: let x;
      case 1: x;
    }
  }, ReferenceError);
})();

(function finallyRunsOnEveryExit() {
  const log = [];
  function leave(how) {
    outer: for (let i = 0; i < 2; i++) {
      try {
        try {
          if (how === 'break') break outer;
          if (how === 'continue') continue;
          if (how === 'return') return i;
          if (how === 'throw') throw how;
        } finally {
          log.push('a');
        }
      } catch {
        log.push('c');
      } finally {
        log.push('b');
        i++;
      }
    }
    return 'end';
  }
  assertEquals(['end', 'end', 0, 'end', 'end'], ['break', 'continue', 'return', 'throw', ''].map(leave));
  assertEquals('abababacbab', log.join(''));
  assertEquals(2, (() => { try { throw 1; } finally { return 2; } })());
})();

(function eachIterationHasItsOwnVariables() {
  const closures = [];
  for (let i = 0; i < 2; i++) closures.push(() => i);
  for (const k in {a: 0}) closures.push(() => k);
  for (const v of [7]) closures.push(() => v);
  for (let n = 0; n < 2; n++) {
    let fresh;
    closures.push(Object.bind(null, fresh === undefined));
    fresh = 1;
  }
  assertEquals([0, 1, 'a', 7, true, true], closures.map((f) => f().valueOf()));
})();

(function loopsThatStartTogether() {
  let n = 0;
  do do n++; while (n % 3); while (n < 9);
  for (;;) for (;;) if (++n > 12) return assertEquals(13, n);
})();

(function iteratorsAreClosed() {
  let closed = 0;
  const endless = {[Symbol.iterator]: () => ({next: () => ({}), return: () => (closed++, {})})};
  for (const x of endless) break;
  outer: for (const x of [1]) for (const y of endless) continue outer;
  (() => { for (const x of endless) return; })();
  assertThrows(() => { for (const x of endless) null.p; }, TypeError);
  assertEquals(4, closed);
  assertThrows(() => { for (const x of {[Symbol.iterator]: () => ({next: 0})}); }, TypeError);
})();

(function completionValues() {
  assertEquals(1, eval('1; var x = 2;'));
  assertEquals(undefined, eval('1; if (false) 2;'));
  assertEquals(2, eval('do { 2; break; } while (true)'));
  assertEquals(3, eval('try { 3 } finally { 4 }'));
  assertEquals(4, eval('a: try { 3 } finally { 4; break a; }'));
})();

(function forInOverInheritedIndexesAndNames() {
  const prototype = {};
  const object = Object.create(prototype);
  for (let i = 0; i < 50; i++) object['key' + i] = prototype['key' + i] = prototype[i] = i;
  object[7] = 7;
  let count = 0;
  for (const key in object) count++;
  assertEquals(100, count);
})();
