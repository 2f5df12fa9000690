// Programs whose dead cells form a chain that leads to all later ones. Each keeps a few cells alive, and so fills
// any heap if the collector takes a single dead one for live. Each gives the number of steps that it has made.
'use strict';

class Queue {
  constructor() {
    this.head = this.tail = { value: 0, next: null };
  }
  push(value) {
    this.tail = this.tail.next = { value, next: null };
  }
  shift() {
    this.head = this.head.next;
    return this.head.value;
  }
}

function churn(queue, steps) {
  let count = 0;
  for (let i = 0; i < steps; i++) {
    queue.push(1);
    count += queue.shift();
  }
  return count;
}

function lazyStream(value) {
  let rest;
  return { value, rest: () => (rest ??= lazyStream(value + 1)) };
}

function walk(stream, steps) {
  while (stream.value < steps) stream = stream.rest();
  return stream.value;
}

class Cell {
  constructor(value) {
    this.value = value;
    this.known = null;
  }
  get next() {
    return (this.known ??= new Cell(this.value + 1));
  }
}

function* cells() {
  const first = new Cell(0);
  for (let cell = first; ; cell = cell.next) yield cell;
}

globalThis.chainStyles = {
  'class-queue': (steps) => churn(new Queue(), steps),

  'local-variables'(steps) {
    const first = { next: null };
    let head = first;
    let tail = first;
    let count = 0;
    for (; count < steps; count++) {
      tail = tail.next = { next: null };
      head = head.next;
    }
    return head === tail ? count : -1;
  },

  'array-pairs'(steps) {
    let tail = [0, null];
    while (tail[0] < steps) tail = tail[1] = [tail[0] + 1, null];
    return tail[0];
  },

  closures(steps) {
    const link = () => {
      let next = null;
      return (node) => (next = node ?? next);
    };
    let tail = link();
    let count = 0;
    for (; count < steps; count++) tail = tail(link());
    return count;
  },

  'stream-as-argument': (steps) => walk(lazyStream(0), steps),

  'stream-in-constructor'(steps) {
    class Walker {
      constructor(stream) {
        while (stream.value < steps) stream = stream.rest();
        this.count = stream.value;
      }
    }
    return new Walker(lazyStream(0)).count;
  },

  getters(steps) {
    let cell = new Cell(0);
    while (cell.value < steps) cell = cell.next;
    return cell.value;
  },

  'inside-a-callback'(steps) {
    const queue = new Queue();
    return [steps].map((count) => churn(queue, count))[0];
  },

  'batches-through-built-ins'(steps) {
    const queue = new Queue();
    const batch = new Array(10).fill(1000);
    let count = 0;
    while (count < steps) count = batch.reduce((sum, size) => sum + churn(queue, size), count);
    return count;
  },

  'call-apply-bind'(steps) {
    const queue = new Queue();
    const push = queue.push.bind(queue, 1);
    let count = 0;
    while (count < steps) {
      push.call();
      count += queue.shift.apply(queue, []);
    }
    return count;
  },

  'recursion-and-handlers'(steps) {
    const queue = new Queue();
    const descend = (depth) => {
      if (depth !== 0) return descend(depth - 1);
      throw churn(queue, 500);
    };
    let count = 0;
    while (count < steps) {
      try {
        descend(count % 7);
      } catch (made) {
        count += made;
      }
    }
    return count;
  },

  generator(steps) {
    for (const cell of cells()) if (cell.value === steps) return cell.value;
  },

  'generator-that-only-follows'(steps) {
    function* follow(queue) {
      const first = queue.tail;
      for (let node = first; ; node = node.next) yield node.value;
    }
    const queue = new Queue();
    const follower = follow(queue);
    let count = follower.next().value;
    while (count < steps) {
      queue.push(1);
      queue.shift();
      count += follower.next().value;
    }
    return count;
  },

  'iterator-helpers': (steps) => cells().find((cell) => cell.value === steps).value,

  'loop-after-resumption'(steps) {
    function* run() {
      let cell = new Cell(0);
      yield;
      while (cell.value < steps) cell = cell.next;
      return cell.value;
    }
    const generator = run();
    generator.next();
    return generator.next().value;
  },

  'large-strings'(steps) {
    const text = (letter) => letter.repeat(6 << 20).toUpperCase();
    const first = text('a');
    let length = first.length;
    const second = text('b');
    length += second.length;
    const third = text('c');
    length += third.length;
    return length === 18 << 20 ? steps : -1;
  },
};

globalThis.asyncChainStyles = {
  async 'awaiting-queue'(steps) {
    const queue = new Queue();
    let count = 0;
    while (count < steps) {
      queue.push(1);
      count += await queue.shift();
    }
    return count;
  },

  'chain-of-then'(steps) {
    return new Promise((resolve) => {
      let tail = Promise.resolve(0);
      const step = (count) => {
        if (count === steps) resolve(count);
        else tail = tail.then(step);
        return count + 1;
      };
      tail = tail.then(step);
    });
  },

  async 'stream-of-promises'(steps) {
    let pending = Promise.withResolvers();
    let next = pending.promise;
    for (let count = 1; ; count++) {
      const { resolve } = pending;
      pending = Promise.withResolvers();
      resolve({ count, next: pending.promise });
      const node = await next;
      if (node.count === steps) return node.count;
      next = node.next;
    }
  },

  async 'async-generator'(steps) {
    async function* source() {
      for (let cell = new Cell(0); ; cell = cell.next) yield cell;
    }
    for await (const cell of source()) if (cell.value === steps) return cell.value;
  },

  'batches-in-jobs'(steps) {
    const queue = new Queue();
    return new Promise((resolve) => {
      const batch = (count) => {
        if (count >= steps) resolve(count);
        else Promise.resolve(count + churn(queue, 10000)).then(batch);
      };
      batch(0);
    });
  },
};
