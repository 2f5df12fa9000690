// Measures i6 beside its peers. To add a workload, add a module to workloads/: measure.mjs has its type.
import os from 'node:os';
import path from 'node:path';
import * as project from '../tools/lib/project.mjs';
import { engineNames, findEngines, versionOf } from './engines.mjs';
import { idleKilobytes } from './measure.mjs';
import { Table } from './report.mjs';

const usage = `Usage: ./dev bench [WORKLOAD | PART]... [OPTION...]
       ./dev bench runaway [REGEXP] [--flags FLAGS] [--shell PATH]

Runs the named workloads (such as octane) and parts (such as Richards), or all of them. The engines take
turns on each part. Figures are medians, each followed by its ratio to the first engine's. Where a
workload names rivals, a second table has i6's mean and lowest gains over the best of them in each row.
The second form checks that i6's limits hold, and runs only when it is named.

  --list           print the workloads and their parts
  --filter REGEXP  only the parts whose names match
  --quick          only the small jobs, and one size of each feature and cliff
  --engines LIST   some of ${engineNames.join(',')} (default: all)
  --flags FLAGS    also measure i6 with these flags; can be repeated
  --runs N         runs of each part (default: 1)
  --shell PATH     the i6 to measure (default: build/release/i6)

Peers are found on the PATH, or through I6_NODE, I6_DENO, I6_BUN and I6_QJS.`;

/**
 * @typedef {import('./measure.mjs').Workload} Workload
 * @typedef {import('./engines.mjs').Engine} Engine
 */

/** @returns {Promise<(Workload | import('./measure.mjs').Check)[]>} */
function loadWorkloads() {
  const files = project.listFiles(path.join(project.root, 'bench/workloads'));
  return Promise.all(files.map(async (file) => (await import(`./workloads/${file}`)).default));
}

/**
 * @param {Workload[]} workloads
 * @param {string[]} names
 * @returns {Workload[]}
 */
function select(workloads, names) {
  if (names.length === 0) return workloads;
  const known = workloads
    .flatMap((workload) => [workload, ...workload.parts])
    .map(({ name }) => name.toLowerCase());
  const wanted = names.map((name) => name.toLowerCase());
  const unknown = wanted.find((name) => !known.includes(name));
  if (unknown) throw new project.UsageError(`No workload or part is called ${unknown}. --list shows them.`);

  // A workload's name wins over a part's, which is then chosen by its exact spelling.
  const wholes = workloads.filter(({ name }) => names.includes(name));
  const partNames = names
    .filter((name) => !wholes.some((whole) => whole.name === name))
    .map((name) => name.toLowerCase());
  return narrow(
    workloads,
    (part) => wholes.some(({ parts }) => parts.includes(part)) || partNames.includes(part.name.toLowerCase()),
  );
}

/**
 * @param {Workload[]} workloads
 * @param {(part: import('./measure.mjs').Part) => boolean | undefined} wanted
 * @returns {Workload[]}
 */
function narrow(workloads, wanted) {
  return workloads.flatMap((workload) => {
    const parts = workload.parts.filter(wanted);
    if (parts.length === workload.parts.length) return [workload];
    return parts.length > 0 ? [{ ...workload, parts, total: workload.total && 'geometric mean' }] : [];
  });
}

/**
 * Prints a workload's tables, and returns whether every run succeeded.
 * @param {Workload} workload
 * @param {Engine[]} engines
 * @param {number} runs
 */
async function measure(workload, engines, runs) {
  const names = engines.map(({ name }) => name);
  const figures = new Table(names);
  const memory = new Table(names);
  const idle = new Map(
    engines.map((engine) => [engine, workload.memory === 'above idle' ? idleKilobytes(engine) : 0]),
  );
  let succeeded = true;
  for (const part of workload.parts) {
    const rows = new Set();
    const able = engines.filter(({ name }) => !part.skippedEngines?.includes(name));
    for (const engine of Array.from({ length: runs }, () => able).flat()) {
      try {
        const { measurements, peakKilobytes } = part.run(engine);
        for (const { name, value } of measurements) {
          figures.add(name, engine.name, value, part.groups);
          rows.add(name);
        }
        memory.add(part.name, engine.name, (peakKilobytes - (idle.get(engine) ?? 0)) / 1024, part.groups);
      } catch (error) {
        succeeded = false;
        console.log(`FAIL ${part.name} on ${engine.name}: ${error instanceof Error ? error.message : error}`);
      }
      await new Promise(setImmediate); // Lets Ctrl-C through.
    }
    for (const row of rows) console.error(figures.formatRow(row));
  }
  const direction = workload.unit === 'score' ? 'higher' : 'lower';
  const total = succeeded ? workload.total : workload.total && 'geometric mean';
  console.log(`\n${figures.format(`${workload.name}, ${workload.unit} (${direction} is better)`, total)}`);
  const rivals = workload.rivals?.filter((name) => names.includes(name)) ?? [];
  if (names[0] === 'i6' && rivals.length > 0) console.log(`\n${figures.formatGains(rivals, direction)}`);
  const memoryTitle = `${workload.name}, peak MB ${workload.memory ?? ''}`.trimEnd();
  if (workload.memory !== 'none') console.log(`\n${memory.format(memoryTitle)}`);
  return succeeded;
}

/** @param {string[]} args */
async function main(args) {
  const options = project.parseCommandLine(args, {
    usage,
    values: ['engines', 'filter', 'flags', 'runs', 'shell'],
    switches: ['list', 'quick'],
  });
  const shell = path.resolve(options.last('shell') ?? project.releaseShell);
  const filter = new RegExp(options.last('filter') ?? '', 'i');
  const known = await loadWorkloads();
  const [first, pattern = filter] = options.positional;
  const named = known.find(({ name }) => name === first);
  if (named && 'check' in named) {
    const flags = options.all('flags').flatMap(project.words);
    return named.check([shell, ...flags], new RegExp(pattern));
  }
  const workloads = narrow(
    select(
      known.flatMap((workload) => ('parts' in workload ? [workload] : [])),
      options.positional,
    ),
    ({ name, slow }) => filter.test(name) && !(slow && options.has('quick')),
  );
  if (workloads.length === 0) throw new project.UsageError('No part is left to run. --list shows them.');
  if (options.has('list')) {
    for (const { name, parts } of workloads)
      console.log(`${name}: ${parts.map((part) => part.name).join(' ')}`);
    return true;
  }

  const names = options.last('engines')?.split(',') ?? engineNames;
  const unknown = names.find((name) => !engineNames.includes(name));
  if (unknown) throw new project.UsageError(`Unknown engine ${unknown}\n\n${usage}`);
  const engines = findEngines(names, shell, options.all('flags'));
  for (const { command } of engines) project.requireProgram(command[0]);

  console.log(`${os.cpus()[0].model}, ${os.availableParallelism()} cores`);
  for (const engine of engines) console.log(`${engine.name}: ${versionOf(engine)}`);
  let succeeded = true;
  for (const workload of workloads) {
    if (!(await measure(workload, workload.engines?.(engines) ?? engines, options.count('runs', 1))))
      succeeded = false;
  }
  return succeeded;
}

await project.runMain(main);
