// Opens every workload's script, and gives it the same globals in each engine.

globalThis.print ??= (text) => console.log(text);
// Emscripten's output takes an engine without `process` for d8, and expects this.
globalThis.read ??= () => {
  throw new Error('Workloads read no files');
};

// Hands one figure to bench.mjs. `output`, if given, must be the same as in Node.
globalThis.reportMeasurement = (name, value, output) => {
  print('measurement ' + JSON.stringify({ name, value, output }));
};
