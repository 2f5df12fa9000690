// Shifting a large array moves the header of its elements, which collections must be able to follow.
// Flags: --verify-heap
// Skip: gc-stress (tens of thousands of allocations)
for (const wrap of [(n) => n, (n) => n + 0.5, (n) => [n]]) {
  const queue = Array.from({ length: 20000 }, (_, index) => wrap(index));
  for (let index = 0; index < 40000; index++) {
    if (index < 20000) queue.push(wrap(index + 20000));
    if (index % 5000 === 100) {
      queue[1] = wrap(index + 1);
      gc();
    }
    if (Math.floor(queue.shift()) !== index) assertUnreachable('element ' + index);
  }
  assertEquals([], queue);
  assertEquals(undefined, queue.shift());
}
