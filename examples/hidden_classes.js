// Objects that were built the same way share a hidden class. Watch the classes being made:
//
//   ./dev run --log-maps examples/hidden_classes.js

function Point(x, y) {
  this.x = x;
  this.y = y;
}

// The first point makes two transitions. The second follows them, and makes none.
const first = new Point(1, 2);
const second = new Point(3, 4);

// The same properties in another order lead to another class.
const tall = { width: 1 };
tall.height = 2;
const wide = { height: 1 };
wide.width = 2;

console.log(first, second, tall, wide);
