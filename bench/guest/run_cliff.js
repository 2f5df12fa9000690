// Times the first and only call of a cliff's function: see workloads/cliffs.mjs.
globalThis.measureRow = (name, prepare, size) => {
  const work = prepare(size);
  const start = performance.now();
  const result = work();
  reportMeasurement(name, performance.now() - start, digest(result));
};
