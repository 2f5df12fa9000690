// Runs a checkout of tc39/test262 and compares the results with the list of expected failures.
import fs from 'node:fs';
import path from 'node:path';
import * as project from './lib/project.mjs';
import { Test262Runner } from './lib/test262_runner.mjs';
import * as suite from './lib/test262_suite.mjs';
import { defaultJobs, forEachInParallel } from './lib/workers.mjs';

const usage = `Usage: ./dev test262 DIR [FILTER...] [OPTION...]

Runs the core set of the test262 checkout in DIR. A filter is a folder or file below DIR/test, such as
built-ins/Array, or else any part of a test's path. The filter intl402 gives the Intl set.

  --shell PATH     the shell to test (default: build/release/i6)
  --flags FLAGS    flags for the shell, such as "--verify-heap --gc-interval=100"
  --jobs N         tests to run at once (default: one for each core)
  --timeout N      seconds of processor time for each test (default: 20)
  --failed         run only the tests that failed when they were last run
  --quick          run each test once, not in both sloppy and strict mode
  --all-features   include tail calls and all proposals
  --summary        print the number of failures in each folder, not each failure
  --verbose        print the command and the whole output of each failure`;

const expectedFailuresFile = path.join(project.root, 'tests/test262/expected_failures.txt');
const lastFailuresFile = path.join(project.buildDirectory, 'test262-failures.txt');
const summaryDepth = 3;

/**
 * @param {string} testDirectory
 * @param {string[]} filters
 */
function findTests(testDirectory, filters) {
  /** @param {string} folder */
  const below = (folder) =>
    project.listFiles(path.join(testDirectory, folder)).map((file) => path.join(folder, file));
  /** @param {string} filter */
  const select = (filter) => {
    const entry = fs.statSync(path.join(testDirectory, filter), { throwIfNoEntry: false });
    if (entry) return entry.isDirectory() ? below(filter) : [filter];
    const tests = [...suite.coreFolders, suite.intlFolder]
      .filter((folder) => fs.existsSync(path.join(testDirectory, folder)))
      .flatMap(below)
      .filter((test) => test.includes(filter));
    if (tests.length === 0) throw new project.UsageError(`No test matches ${filter}`);
    return tests;
  };
  const tests = (filters.length > 0 ? filters : suite.coreFolders).flatMap(select);
  return [...new Set(tests)].filter((test) => test.endsWith('.js') && !test.includes('_FIXTURE'));
}

/** The tests that failed when they were last run. The set is saved on any exit, so also after Ctrl-C. */
function trackFailures() {
  const saved = fs.existsSync(lastFailuresFile) ? fs.readFileSync(lastFailuresFile, 'utf8') : '';
  const tests = new Set(project.words(saved));
  process.on('exit', () => {
    fs.mkdirSync(project.buildDirectory, { recursive: true });
    const lines = [...tests].sort().map((test) => `${test}\n`);
    fs.writeFileSync(lastFailuresFile, lines.join(''));
  });
  return tests;
}

/** @param {string[]} tests */
function printSummary(tests) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const test of tests) {
    const folder = path.dirname(test).split('/').slice(0, summaryDepth).join('/');
    counts.set(folder, (counts.get(folder) ?? 0) + 1);
  }
  for (const [folder, count] of [...counts].sort((a, b) => b[1] - a[1])) {
    console.log(`${String(count).padStart(6)}  ${folder}`);
  }
}

/** @param {string[]} args */
async function main(args) {
  const options = project.parseCommandLine(args, {
    usage,
    values: ['shell', 'flags', 'jobs', 'timeout'],
    switches: ['failed', 'quick', 'all-features', 'summary', 'verbose'],
  });
  const [directory, ...filters] = options.positional;
  if (!directory) throw new project.UsageError(usage);
  const checkout = path.resolve(directory);
  const featureList = path.join(checkout, 'features.txt');
  if (!fs.existsSync(featureList)) throw new project.UsageError(`${directory} is not a checkout of test262`);

  const runner = new Test262Runner({
    command: [
      project.requireProgram(options.last('shell') ?? project.releaseShell),
      '--test262',
      ...options.all('flags').flatMap(project.words),
    ],
    checkout,
    seconds: options.count('timeout', 20),
    isQuick: options.has('quick'),
    isVerbose: options.has('verbose'),
  });
  const excluded = options.has('all-features')
    ? new Set()
    : suite.excludedFeatures(fs.readFileSync(featureList, 'utf8'));
  const expected = suite.parseExpectedFailures(fs.readFileSync(expectedFailuresFile, 'utf8'));
  const lastFailures = trackFailures();

  const tests = findTests(path.join(checkout, 'test'), filters).filter(
    (test) => !options.has('failed') || lastFailures.has(test),
  );
  /** @type {string[]} */
  const failures = [];
  const count = { passed: 0, expectedFailures: 0, unexpectedPasses: 0, skipped: 0 };

  await forEachInParallel(tests, options.count('jobs', defaultJobs), async (test, worker) => {
    const file = path.join(checkout, 'test', test);
    const source = fs.readFileSync(file, 'utf8');
    const metadata = suite.parseMetadata(source);
    if (metadata.features.some((feature) => excluded.has(feature))) {
      count.skipped++;
      return;
    }
    const reason = await runner.run(file, source, metadata, worker);
    lastFailures.delete(test);
    if (reason === undefined) {
      count.passed++;
      if (!expected.has(test)) return;
      count.unexpectedPasses++;
      console.log(`${test}: passes, but is listed as an expected failure`);
    } else if (expected.has(test)) {
      count.expectedFailures++;
    } else {
      failures.push(test);
      lastFailures.add(test);
      if (!options.has('summary')) console.log(`${test}: ${reason}`);
    }
  });

  if (options.has('summary')) printSummary(failures);
  const total = tests.length - count.skipped;
  const percentage = total === 0 ? 100 : Math.floor((count.passed / total) * 1e4) / 100;
  console.log(
    `${count.passed} of ${total} passed (${percentage}%), ${failures.length} failed, ` +
      `${count.expectedFailures} failed as expected, ${count.unexpectedPasses} passed unexpectedly, ` +
      `${count.skipped} outside the core set`,
  );
  return failures.length === 0 && count.unexpectedPasses === 0;
}

await project.runMain(main);
