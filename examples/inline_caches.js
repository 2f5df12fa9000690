// A property access remembers the hidden classes that it has seen, and is quickest when it has seen one.
// Watch the cache in `area` change state:
//
//   ./dev run --log-ic examples/inline_caches.js

function measure(classCount) {
  // A function of its own for each measurement, so that each starts with empty caches.
  const area = new Function('shape', `return shape.width * shape.height; // ${classCount} classes`);
  const shapes = Array.from({ length: 64 }, (_, i) => ({
    ['kind' + (i % classCount)]: true,
    width: i,
    height: 2,
  }));

  const start = performance.now();
  let total = 0;
  for (let i = 0; i < 5_000_000; i++) total += area(shapes[i % shapes.length]);
  return `${(performance.now() - start).toFixed(0)} ms (total ${total})`;
}

console.log('monomorphic, 1 class:   ', measure(1));
console.log('polymorphic, 4 classes: ', measure(4));
console.log('megamorphic, 32 classes:', measure(32));
