// The optimizer inlines small methods, keeps short-lived objects in registers, and gives up a guess that turns
// out wrong. Watch it decide:
//
//   ./dev run --trace-opt --trace-inlining --trace-deopt examples/optimizer.js

class Vector {
  constructor(x, y) {
    this.x = x;
    this.y = y;
  }
  plus(other) {
    return new Vector(this.x + other.x, this.y + other.y);
  }
  dot(other) {
    return this.x * other.x + this.y * other.y;
  }
}

function energy(step, count) {
  let total = 0;
  for (let i = 0; i < count; i++) {
    const position = new Vector(i & 7, 1).plus(step);
    total += position.dot(position);
  }
  return total;
}

let total = 0;
for (let round = 0; round < 10_000; round++) total += energy(new Vector(1, 2), 1000);
console.log('with integers: ', total);

// The code above assumed that both fields hold small integers.
console.log('with fractions:', energy(new Vector(0.5, 0.25), 1000));
