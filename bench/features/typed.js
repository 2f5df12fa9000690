feature('loop', (size) => {
  const items = new Float64Array(list(size));
  return () => {
    let total = 0;
    for (let i = 0; i < size; i++) total += items[i] * items[i];
    return total;
  };
});

feature('create', (size) => {
  const items = list(size);
  return () => sum(items, (item) => keep(new Uint8Array(16 + (item & 15))).length);
});

feature('subarray-set', (size) => {
  const items = new Uint8Array(list(size + 8));
  const target = new Uint8Array(8);
  return () => {
    for (let i = 0; i < size; i++) target.set(keep(items.subarray(i, i + 8)));
    return target[0];
  };
});

feature('sort', (size) => {
  const items = new Int32Array(list(size, scramble));
  return () => keep(items.slice().sort())[1];
});

feature('view', (size) => {
  const view = new DataView(new ArrayBuffer(size * 4));
  return () => {
    let total = 0;
    for (let i = 0; i < size; i++) {
      view.setUint32(i * 4, i);
      total += view.getUint16(i * 4 + 2, true);
    }
    return total;
  };
});
