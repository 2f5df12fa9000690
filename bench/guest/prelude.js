// Opens every workload's script, and gives it the same globals in each engine.

globalThis.print ??= (text) => console.log(text);
// Emscripten's output takes an engine without `process` for d8, and expects this.
globalThis.read ??= () => {
  throw new Error('Workloads read no files');
};

// Octane's TypeScript takes an engine that has this for Node, and asks it for `fs`.
globalThis.require = undefined;

// Hands one figure to bench.mjs. `output`, if given, must be the same as in Node.
globalThis.reportMeasurement = (name, value, output) => {
  print('measurement ' + JSON.stringify({ name, value, output }));
};

// Stands for a large result in `output`.
globalThis.digest = (result) => {
  const text = JSON.stringify(result);
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = (Math.imul(hash, 31) + text.charCodeAt(i)) | 0;
  return `${text.length}:${hash}`;
};
