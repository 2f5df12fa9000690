// A buffer stops listing its views after the first few hundred. Detaching it still reaches them all.
const read = (view) => view[0];
const other = new Uint8Array(8).fill(2);
const others = Array.from({ length: 300 }, () => other.subarray(1));
for (const collect of [() => {}, () => %Scavenge(), gc]) {
  const bytes = new Uint8Array(8).fill(1);
  const views = Array.from({ length: 300 }, () => bytes.subarray(1));
  const data = new DataView(bytes.buffer);
  collect();
  views.push(bytes.subarray(2));
  assertTrue(views.every((view) => read(view) === 1));
  bytes.buffer.transfer();
  assertTrue(views.every((view) => read(view) === undefined && view.length === 0));
  assertThrows(() => data.getUint8(0), TypeError);
}
assertTrue(others.every((view) => read(view) === 2));

// The species is looked up anew once it has changed.
Object.defineProperty(Object.getPrototypeOf(Uint8Array), Symbol.species, { value: Int8Array });
assertTrue(other.subarray(1) instanceof Int8Array);
