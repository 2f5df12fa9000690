// Times a feature: see workloads/features.mjs.

// Reports the median of short batches, which other work on the machine disturbs less than it does a total.
globalThis.measureRow = async (name, prepare, size) => {
  const batchMilliseconds = 1;
  const batches = 15;
  const work = prepare(size);
  let result = work();
  const isAsync = result instanceof Promise;
  const first = digest(await result);

  let calls = 1;
  const times = [];
  while (times.length < 2 * batches) {
    const start = performance.now();
    if (isAsync) for (let call = 0; call < calls; call++) result = keep(await work());
    else result = repeat(work, calls);
    const elapsed = performance.now() - start;
    times.push(elapsed / calls);
    if (elapsed < batchMilliseconds) calls *= 2;
    if (elapsed < batchMilliseconds / 4) times.pop();
  }
  const median = times.slice(batches).sort((a, b) => a - b)[batches >> 1];
  reportMeasurement(name, (median * 1e6) / size, `${first} ${digest(result)}`);
};

function repeat(work, calls) {
  let result;
  for (let call = 0; call < calls; call++) result = keep(work());
  return result;
}
