// Runs libFuzzer on the targets of tests/fuzz/, one after another.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import * as project from './lib/project.mjs';

const seedDirectory = path.join(project.root, 'tests/fuzz/seeds');
const allTargets = project.listFiles(seedDirectory).map((file) => path.basename(file, '.txt'));

const usage = `Usage: ./dev fuzz --parsers [TARGET...] [OPTION...]

Runs libFuzzer on each target, or on all: ${allTargets.join(', ')}. The inputs that it learns from
stay in build/fuzz/TARGET for the next run. One that fails is written to build/fuzz/TARGET-crash-HASH.

  --seconds N    for each target (default: 600)
  --build DIR    use this build as it stands (default: build build/sanitize and use that)`;

const maxInputBytes = 1024;
// Scripts are given a tenth of a second, so an input that takes this long has escaped the time limit.
const hangSeconds = 60;

/**
 * @param {string} fuzzer
 * @param {string} target
 * @param {number} seconds
 */
function fuzz(fuzzer, target, seconds) {
  const corpus = path.join(project.buildDirectory, 'fuzz', target);
  fs.mkdirSync(corpus, { recursive: true });
  const seeds = fs.readFileSync(path.join(seedDirectory, `${target}.txt`), 'utf8').split('\n');
  for (const [index, seed] of seeds.entries()) fs.writeFileSync(path.join(corpus, `seed-${index}`), seed);

  const options = [`-max_total_time=${seconds}`, `-max_len=${maxInputBytes}`, `-timeout=${hangSeconds}`];
  const { status, stderr } = spawnSync(
    fuzzer,
    [
      `--target=${target}`,
      ...options,
      `-artifact_prefix=${corpus}-`,
      '-verbosity=0',
      '-print_final_stats=1',
      corpus,
    ],
    { encoding: 'utf8', maxBuffer: Infinity },
  );
  if (status === 0) {
    console.log(`${target}: ${/executed_units: (\d+)/.exec(stderr)?.[1]} inputs, none failed`);
    return true;
  }
  const input = /Test unit written to (.*)/.exec(stderr)?.[1] ?? corpus;
  console.log(`${stderr}\nFAIL ${target}: ${fuzzer} --target=${target} ${input}`);
  return false;
}

/** @param {string[]} args */
function main(args) {
  const options = project.parseCommandLine(args, {
    usage,
    values: ['seconds', 'build'],
    switches: ['parsers'],
  });
  const build = options.last('build') ?? path.join(project.buildDirectory, 'sanitize');
  const fuzzer = project.requireProgram(path.join(build, 'fuzzer'));
  const targets = options.positional.length > 0 ? options.positional : allTargets;
  const unknown = targets.find((target) => !allTargets.includes(target));
  if (unknown) throw new project.UsageError(`Unknown target ${unknown}\n\n${usage}`);
  return targets.map((target) => fuzz(fuzzer, target, options.count('seconds', 600))).every(Boolean);
}

await project.runMain(main);
