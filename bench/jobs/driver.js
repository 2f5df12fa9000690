// Wraps a job's module in the interface that its bundle has. Loading the bundle runs none of the job.
import { Random } from './inputs/random.js';

export function expose({ makeInput, run }) {
  globalThis.job = { makeInput: (seed, size) => makeInput(new Random(seed), size), run };
}
