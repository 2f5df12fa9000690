// property-order.js, with the change that its first finding asks for.

const readers = [
  (id) => ({ price: id % 90, count: 2, tax: 1 }),
  (id) => ({ price: id % 90, count: 2, tax: 1 }),
  (id) => ({ price: id % 90, count: 2, tax: 1 }),
  (id) => ({ price: id % 90, count: 2, tax: 1 }),
  (id) => ({ price: id % 90, count: 2, tax: 1 }),
  (id) => ({ price: id % 90, count: 2, tax: 1 }),
];
const orders = Array.from({ length: 1200 }, (_, id) => readers[id % readers.length](id));

function describe(thing) {
  return thing.name;
}
const labels = [{ name: 1 }, { a: 1, name: 2 }, { b: 1, name: 3 }, { c: 1, name: 4 }, { d: 1, name: 5 }].map(
  describe,
);

function total(list) {
  let sum = 0;
  for (const order of list) {
    sum += order.price * order.count + order.tax;
  }
  return sum;
}

let result = labels.length;
for (let round = 0; round < 20000; round++) result = (result + total(orders)) % 1000003;
console.log(result);
