// Runs the project's tests: the include rules, the unit tests, the script tests in every mode, and the
// Node programs that test the shell and the tools from outside.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { findLayerViolations } from './lib/layers.mjs';
import * as project from './lib/project.mjs';
import * as scripts from './lib/script_tests.mjs';
import { defaultJobs, describeAbnormalEnd, forEachInParallel } from './lib/workers.mjs';

const usage = `Usage: ./dev test [FILTER...] [OPTION...]

Runs the tests whose names contain a filter, or all of them. Names start with layers, tests/unit, tests/js,
tests/shell or tools/tests.

  --build DIR    test this build as it stands (default: build build/debug and test that)
  --mode NAME    run script tests in this mode only: ${Object.keys(scripts.modes).join(', ')}
  --emulator P   run the shell in this program, and only the script tests that hold without machine code
  --jobs N       tests to run at once (default: one for each core)
  --timeout N    seconds of processor time for each test (default: 120)`;

const detailLines = 12;

/**
 * @typedef {import('./lib/workers.mjs').Worker} Worker
 * @typedef {import('./lib/workers.mjs').Outcome} Outcome
 * @typedef {{build: string, seconds: number, modes: string[], emulator: string[]}} Settings
 * @typedef {object} Test
 * @property {string} name
 * @property {(worker: Worker) => Promise<string | undefined>} run Says why the test failed, if it did.
 */

/** @param {Outcome} outcome */
function judgeProgram(outcome) {
  if (outcome.status === 0) return undefined;
  // Of what node:test prints, the blocks of the cases that passed are left out.
  const stdout = outcome.stdout.replace(/^(TAP version|# ).*\n|^ok .*\n( .*\n)*/gm, '');
  return `${describeAbnormalEnd(outcome) ?? `exit code ${outcome.status}`}\n${stdout}${outcome.stderr}`;
}

/** @returns {Test[]} */
function layerTests() {
  return [
    { name: 'layers', run: () => Promise.resolve(findLayerViolations(project.root).join('\n') || undefined) },
  ];
}

/**
 * Each GoogleTest case gets a process, so that a crash fails one test.
 * @param {Settings} settings
 * @returns {Test[]}
 */
function unitTests({ build, seconds }) {
  const program = project.requireProgram(path.join(build, 'unit_tests'));
  let group = '';
  return execFileSync(program, ['--gtest_list_tests'], { encoding: 'utf8' })
    .split('\n')
    .flatMap((line) => {
      const [word] = project.words(line);
      if (!line.startsWith(' ')) {
        group = word;
        return [];
      }
      const command = [program, '--gtest_brief=1', `--gtest_filter=${group}${word}`];
      return [
        {
          name: `tests/unit/${group}${word}`,
          run: (worker) => worker.run(command, { seconds }).then(judgeProgram),
        },
      ];
    });
}

/**
 * @param {Settings} settings
 * @returns {Test[]}
 */
function scriptTests({ build, seconds, modes, emulator }) {
  return project
    .listFiles(path.join(project.root, 'tests/js'))
    .filter((file) => /\.m?js$/.test(file) && !/(^|\/)_/.test(file))
    .map((file) => `tests/js/${file}`)
    .flatMap((file) => {
      const header = readHeader(file);
      if (typeof header === 'string') return [{ name: file, run: () => Promise.resolve(header) }];
      if (emulator.length > 0 && header.skippedModes.includes('jitless')) return [];
      return modes
        .filter((mode) => !header.skippedModes.includes(mode))
        .map((mode) => ({
          name: `${file} [${mode}]`,
          /** @param {Worker} worker */
          async run(worker) {
            const shell = project.requireProgram(path.join(build, 'i6'));
            const flags = [...scripts.commonFlags, ...scripts.modes[mode], ...header.flags];
            const command = [...emulator, shell, ...flags, 'tests/js/_assert.js', file];
            for (const [index, cache] of scripts.cachesFor(mode).entries()) {
              const environment = [`I6_CACHE=${cache}`, ...header.environment];
              const outcome = await worker.run(command, { seconds, environment, directory: project.root });
              const reason = scripts.judge(header, outcome);
              if (!reason) continue;
              const summary = index === 0 ? reason : `with a warm cache: ${reason}`;
              return [summary, ...outcome.stderr.split('\n').slice(0, detailLines)].join('\n');
            }
            return undefined;
          },
        }));
    });
}

/**
 * Returns a test's header, or what is wrong with it.
 * @param {string} file
 */
function readHeader(file) {
  try {
    return scripts.parseHeader(fs.readFileSync(path.join(project.root, file), 'utf8'));
  } catch (error) {
    return String(error);
  }
}

/**
 * Node programs, which find the shell under test in the variable I6.
 * @param {string} folder
 * @param {Settings} settings
 * @returns {Test[]}
 */
function nodeTests(folder, { build, seconds }) {
  const options = { seconds, environment: [`I6=${path.join(build, 'i6')}`], directory: project.root };
  return project
    .listFiles(path.join(project.root, folder))
    .filter((file) => file.endsWith('.test.mjs'))
    .map((file) => `${folder}/${file}`)
    .map((name) => ({
      name,
      run: (worker) => worker.run([process.execPath, name], options).then(judgeProgram),
    }));
}

/** @param {string[]} args */
async function main(args) {
  const options = project.parseCommandLine(args, {
    usage,
    values: ['build', 'mode', 'emulator', 'jobs', 'timeout'],
    switches: [],
  });
  const settings = {
    build: path.resolve(options.last('build') ?? path.join(project.buildDirectory, 'debug')),
    seconds: options.count('timeout', 120),
    modes: options.has('mode') ? options.all('mode') : Object.keys(scripts.modes),
    emulator: options.all('emulator'),
  };
  const unknownMode = settings.modes.find((mode) => !(mode in scripts.modes));
  if (unknownMode) throw new project.UsageError(`Unknown mode ${unknownMode}\n\n${usage}`);

  const filters = options.positional;
  // Listing the unit tests needs their program, which someone who asks for script tests may not have built.
  const wantsUnitTests = filters.length === 0 || fs.existsSync(path.join(settings.build, 'unit_tests'));
  const nativeTests = () => [
    ...layerTests(),
    ...nodeTests('tools/tests', settings),
    ...nodeTests('tests/shell', settings),
    ...(wantsUnitTests ? unitTests(settings) : []),
  ];
  const tests = [...(options.has('emulator') ? [] : nativeTests()), ...scriptTests(settings)].filter(
    ({ name }) => filters.length === 0 || filters.some((filter) => name.includes(filter)),
  );
  if (tests.length === 0) throw new project.UsageError(`No test matches ${filters.join(' or ')}`);

  let failed = 0;
  await forEachInParallel(tests, options.count('jobs', defaultJobs), async (test, worker) => {
    const reason = await test.run(worker);
    if (reason === undefined) return;
    failed++;
    console.log(`FAIL ${test.name}: ${reason.trimEnd().replaceAll('\n', '\n    ')}`);
  });
  console.log(`${tests.length - failed} passed, ${failed} failed`);
  return failed === 0;
}

await project.runMain(main);
