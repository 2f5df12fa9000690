// Times the job that a bundle has defined, on an input of its own. Making the input is not timed.
globalThis.measureJob = async (name, seed, size) => {
  const input = job.makeInput(seed, size);
  const start = performance.now();
  const result = await job.run(input);
  reportMeasurement(name, performance.now() - start, digest(result));
};
