// Runs a checkout of tc39/test262 and compares the results with the list of expected failures.
import fs from 'node:fs';
import path from 'node:path';
import * as project from './lib/project.mjs';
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
  --all-features   include Temporal, tail calls and proposals
  --summary        print the number of failures in each folder, not each failure
  --verbose        print the command and the whole output of each failure`;

const expectedFailuresFile = path.join(project.root, 'tests/test262/expected_failures.txt');
const lastFailuresFile = path.join(project.buildDirectory, 'test262-failures.txt');
const reasonWidth = 160;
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

/** Folders of links to a test's neighbours, in which a strict copy of it can import them. */
class Mirrors {
  #directory = project.scratchDirectory();

  /** @param {string} folder */
  of(folder) {
    const mirror = path.join(this.#directory, encodeURIComponent(folder).slice(-200));
    if (!fs.existsSync(mirror)) {
      fs.mkdirSync(mirror);
      for (const name of fs.readdirSync(folder))
        fs.symlinkSync(path.join(folder, name), path.join(mirror, name));
    }
    return mirror;
  }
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

  const shell = project.requireProgram(options.last('shell') ?? project.releaseShell);
  const shellFlags = ['--test262', ...options.all('flags').flatMap(project.words)];
  const seconds = options.count('timeout', 20);
  const excluded = options.has('all-features')
    ? new Set()
    : suite.excludedFeatures(fs.readFileSync(featureList, 'utf8'));
  const expected = suite.parseExpectedFailures(fs.readFileSync(expectedFailuresFile, 'utf8'));
  const lastFailures = new Set(
    fs.existsSync(lastFailuresFile) ? project.words(fs.readFileSync(lastFailuresFile, 'utf8')) : [],
  );
  const mirrors = new Mirrors();

  // Saved on any exit, so that an interrupted run still leaves what it learned.
  process.on('exit', () => {
    fs.mkdirSync(project.buildDirectory, { recursive: true });
    fs.writeFileSync(
      lastFailuresFile,
      [...lastFailures]
        .sort()
        .map((test) => `${test}\n`)
        .join(''),
    );
  });

  /**
   * Runs a test's variants up to the first that fails, and says why it did.
   * @param {string} file
   * @param {string} source
   * @param {suite.Metadata} metadata
   * @param {import('./lib/workers.mjs').Worker} worker
   */
  async function runTest(file, source, metadata, worker) {
    const variants = suite.variantsOf(metadata).slice(0, options.has('quick') ? 1 : undefined);
    for (const variant of variants) {
      let script = file;
      if (variant === 'strict') {
        const imports = /\bimport\s*[(.]/.test(source);
        script = suite.writeStrictVariant(
          file,
          source,
          imports ? mirrors.of(path.dirname(file)) : worker.directory,
        );
      }
      const command = [
        shell,
        ...shellFlags,
        ...(metadata.flags.includes('CanBlockIsFalse') ? ['--no-can-block'] : []),
        ...suite.harnessFiles(metadata).map((name) => path.join(checkout, 'harness', name)),
        ...(variant === 'module' ? ['--module', script] : [script]),
      ];
      const outcome = await worker.run(command, { seconds });
      if (script !== file) fs.unlinkSync(script);
      const reason = suite.judge(metadata, outcome);
      if (reason === undefined) continue;
      const line = `${variant === 'strict' ? '(strict) ' : ''}${reason.slice(0, reasonWidth)}`;
      return options.has('verbose')
        ? `${line}\n${command.join(' ')}\n${outcome.stdout}${outcome.stderr}`
        : line;
    }
    return undefined;
  }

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
    const reason = await runTest(file, source, metadata, worker);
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
