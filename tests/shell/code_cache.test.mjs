import assert from 'node:assert/strict';
import { execFile, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { promisify } from 'node:util';
import { directoryWith, runShellIn, shell, success } from './run_shell.mjs';

/** @param {number} count A function that sums so many others. With thousands, its entry is a file of its own. */
function summing(count) {
  const functions = Array.from(
    { length: count },
    (_, index) => `function term${index}() { return ${index}; }`,
  );
  return `() => [${functions.join(',\n')}].reduce((sum, term) => sum + term(), 0)`;
}

/** @type {Record<string, string>} */
const program = {
  'main.mjs': `import large from './large.cjs'; import small from './small.mjs'; print(large(), small());`,
  'large.cjs': `module.exports = ${summing(2000)};`,
  'small.mjs': `export default ${summing(10)};`,
};
const output = success('1999000 45\n');

/** A directory with the program in it, and a cache that does not exist yet. */
function setUp(files = program) {
  const directory = directoryWith(files);
  const cache = path.join(directory, 'cache');
  const run = (args = ['main.mjs']) => runShellIn(directory, args, '', { I6_CACHE: cache });
  return { directory, cache, run };
}

/** @param {string} cache */
function filesIn(cache) {
  return fs.existsSync(cache) ? fs.readdirSync(cache).map((name) => path.join(cache, name)) : [];
}

/** @param {string} cache The result differs once any file has been added, removed or replaced. */
function stateOf(cache) {
  return filesIn(cache).map((file) => `${file} ${fs.statSync(file).ino} ${fs.statSync(file).mtimeMs}`);
}

/**
 * @param {string[]} command
 * @param {string} cwd
 * @param {Record<string, string | undefined>} environment
 * @param {import('node:child_process').SpawnSyncOptions} options
 */
function runCommand([executable, ...args], cwd, environment, options = {}) {
  const env = { ...process.env, ...environment };
  const { status, stdout, stderr } = spawnSync(executable, args, { ...options, cwd, env, encoding: 'utf8' });
  return { status, stdout, stderr };
}

test('the first run fills a private cache, and the second needs to add nothing', () => {
  const { cache, run } = setUp();
  assert.deepEqual(run(), output);
  assert.equal(fs.statSync(cache).mode & 0o777, 0o700);
  assert.deepEqual(
    filesIn(cache).map((file) => fs.statSync(file).mode & 0o777),
    [0o600, 0o600],
  );
  const state = stateOf(cache);
  assert.deepEqual(run(), output);
  assert.deepEqual(stateOf(cache), state);
});

test('cached bytecode is the same as fresh', () => {
  const { directory, run } = setUp();
  const args = ['--always-cache', '--print-bytecode', 'main.mjs'];
  /** @param {{stdout: string}} outcome */
  const lines = ({ stdout }) => stdout.split('\n').sort();
  const fresh = lines(runShellIn(directory, args));
  assert.ok(fresh.length > 2000);
  assert.deepEqual(lines(run(args)), fresh);
  assert.deepEqual(lines(run(args)), fresh);
});

test('a small program leaves the folder alone', () => {
  const { cache, run } = setUp();
  assert.deepEqual(run(['small.mjs']), success(''));
  assert.ok(!fs.existsSync(cache));
});

test('the folder is that of I6_CACHE, XDG_CACHE_HOME or HOME', () => {
  /** @param {(home: string) => Record<string, string>} settings */
  const foldersMadeWith = (settings) => {
    const home = directoryWith(program);
    const environment = { I6_CACHE: undefined, XDG_CACHE_HOME: undefined, HOME: home, ...settings(home) };
    assert.deepEqual(runCommand([shell, 'main.mjs'], home, environment), output);
    return ['.cache/inline6', 'caches/inline6', 'a/b'].filter(
      (name) => filesIn(path.join(home, name)).length > 0,
    );
  };
  assert.deepEqual(
    foldersMadeWith(() => ({})),
    ['.cache/inline6'],
  );
  assert.deepEqual(
    foldersMadeWith((home) => ({ XDG_CACHE_HOME: `${home}/caches` })),
    ['caches/inline6'],
  );
  assert.deepEqual(
    foldersMadeWith(() => ({ XDG_CACHE_HOME: 'caches' })),
    ['.cache/inline6'],
  );
  assert.deepEqual(
    foldersMadeWith(() => ({ I6_CACHE: 'a/b/' })),
    ['a/b'],
  );
  assert.deepEqual(
    foldersMadeWith(() => ({ I6_CACHE: '' })),
    [],
  );
  assert.deepEqual(
    foldersMadeWith(() => ({ I6_CACHE: 'main.mjs/a' })),
    [],
  );
});

test('a change shows, though the size and the time of the file stay the same', () => {
  const { directory, run } = setUp();
  run();
  for (const name of ['large.cjs', 'small.mjs']) {
    const file = path.join(directory, name);
    const { atime, mtime } = fs.statSync(file);
    fs.writeFileSync(file, program[name].replace('return 1;', 'return 2;'));
    fs.utimesSync(file, atime, mtime);
  }
  assert.deepEqual(run(), success('1999001 46\n'));
});

test('damaged files are ignored, and replaced', () => {
  const { cache, run } = setUp();
  run();
  /** @type {((bytes: Buffer) => Buffer)[]} */
  const damages = [
    () => Buffer.alloc(0),
    (bytes) => bytes.subarray(0, 70),
    (bytes) => bytes.subarray(0, bytes.length - 4),
    (bytes) => bytes.fill(0xff, 64, 68),
    (bytes) => bytes.fill(0, bytes.length >> 1),
    (bytes) => bytes.reverse(),
  ];
  for (const damage of damages) {
    for (const file of filesIn(cache)) fs.writeFileSync(file, damage(fs.readFileSync(file)));
    const damaged = stateOf(cache);
    assert.deepEqual(run(), output);
    const repaired = stateOf(cache);
    assert.ok(
      repaired.every((file) => !damaged.includes(file)),
      `${damage}`,
    );
    assert.deepEqual(run(), output);
    assert.deepEqual(stateOf(cache), repaired);
  }
});

test('a folder that others can write is neither read nor written', () => {
  const { cache, run } = setUp();
  fs.mkdirSync(cache);
  for (const mode of [0o770, 0o707]) {
    fs.chmodSync(cache, mode);
    assert.deepEqual(run(), output);
    assert.deepEqual(filesIn(cache), []);
  }
  fs.chmodSync(cache, 0o700);
  run();
  // Reading an old file would renew its time.
  for (const file of filesIn(cache)) fs.utimesSync(file, 1000, 1000);
  const state = stateOf(cache);
  fs.chmodSync(cache, 0o777);
  assert.deepEqual(run(), output);
  assert.deepEqual(stateOf(cache), state);
});

test('a file that others can write is replaced', () => {
  const { cache, run } = setUp();
  run();
  for (const file of filesIn(cache)) fs.chmodSync(file, 0o666);
  assert.deepEqual(run(), output);
  for (const file of filesIn(cache)) assert.equal(fs.statSync(file).mode & 0o777, 0o600);
});

test('a read-only folder does no harm', (context) => {
  const { directory, cache } = setUp();
  // Permissions do not hold root back, so it runs the shell as another user, who may not be able to reach its path.
  const user = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : {};
  /** @type {import('node:child_process').StdioOptions} */
  const stdio = ['ignore', 'pipe', 'pipe', fs.openSync(shell, 'r')];
  fs.chmodSync(directory, 0o755);
  fs.mkdirSync(cache);
  if (user.uid) fs.chownSync(cache, user.uid, user.gid);
  context.after(() => fs.chmodSync(cache, 0o700));
  const runWith = (/** @type {number} */ mode) => {
    fs.chmodSync(cache, mode);
    assert.deepEqual(
      runCommand(['/proc/self/fd/3', 'main.mjs'], directory, { I6_CACHE: cache }, { stdio, ...user }),
      output,
    );
    return filesIn(cache).length;
  };
  assert.deepEqual([0o500, 0o700, 0o500].map(runWith), [0, 2, 2]);
});

test('a write that fails half way, as on a full disk, leaves nothing behind', () => {
  const { directory, cache } = setUp();
  const command = ['sh', '-c', 'ulimit -f 1; exec "$0" main.mjs', shell];
  assert.deepEqual(runCommand(command, directory, { I6_CACHE: cache }), output);
  assert.deepEqual(fs.readdirSync(cache), []);
});

test('processes can share the folder, while it is emptied', async () => {
  const { directory, cache, run } = setUp();
  const options = { cwd: directory, env: { ...process.env, I6_CACHE: cache } };
  const runSeveralTimes = async () => {
    for (let round = 0; round < 4; round++) {
      for (const file of filesIn(cache)) fs.rmSync(file, { force: true });
      assert.equal((await promisify(execFile)(shell, ['main.mjs'], options)).stdout, output.stdout);
    }
  };
  await Promise.all(Array.from({ length: 6 }, runSeveralTimes));
  assert.deepEqual(run(), output);
  assert.equal(filesIn(cache).length, 2);
});

test('the least recently used files go when there is too much, and no file of another kind', () => {
  const { directory, cache, run } = setUp({ ...program, 'other.js': `print((${summing(2001)})())` });
  run();
  const used = filesIn(cache);
  for (const file of used) fs.utimesSync(file, 1000, 1000);
  /** @type {(name: string, megabytes: number, time: number) => string} */
  const plant = (name, megabytes, time) => {
    const file = path.join(cache, name);
    fs.writeFileSync(file, '');
    fs.truncateSync(file, megabytes << 20);
    fs.utimesSync(file, time, time);
    return file;
  };
  /** @type {(prefix: string, index: number) => string} */
  const nameOf = (prefix, index) => prefix + index.toString(16).padStart(63, '0');
  // The limit is 256 MB.
  const older = [plant(nameOf('a', 0), 10, 2000), plant(`${nameOf('a', 1)}.12.partial`, 10, 2000)];
  const newer = Array.from({ length: 25 }, (_, index) => plant(nameOf('b', index), 10, 3000));
  const kept = [...newer, plant('notes.txt', 10, 1), plant('d'.repeat(40), 10, 1)];
  run();
  assert.deepEqual(run(['other.js']), success('2001000\n'));
  assert.deepEqual([...older, ...kept, ...used].filter(fs.existsSync), [...kept, ...used]);

  for (let index = 0; index < 1100; index++) plant(nameOf('c', index), 0, 2500);
  fs.appendFileSync(path.join(directory, 'other.js'), ';');
  run(['other.js']);
  assert.equal(filesIn(cache).length, 1000 + 2);
  assert.ok(used.every(fs.existsSync));
});

test('the cache is saved after an error and by quit()', () => {
  for (const [ending, status] of Object.entries({ 'null.x': 1, 'quit(7)': 7 })) {
    const { cache, run } = setUp();
    assert.equal(run(['main.mjs', '-e', ending]).status, status);
    assert.equal(filesIn(cache).length, 2);
  }
});

test('a snapshot that is taken after loading from the cache works without it', () => {
  const { directory, run } = setUp({ 'library.js': `var sum = ${summing(2000)};` });
  assert.deepEqual(run(['library.js', '-e', 'print(sum())']), success('1999000\n'));
  const args = ['--preload=library.js', '--snapshot=state'];
  assert.deepEqual(run([...args, '-e', '']), success(''));
  const { ino } = fs.statSync(path.join(directory, 'state'));
  assert.deepEqual(runShellIn(directory, [...args, '-e', 'print(sum())']), success('1999000\n'));
  assert.equal(fs.statSync(path.join(directory, 'state')).ino, ino);
});

test('a function that barely used its baseline code waits longer for it, but not for ever', () => {
  const { run } = setUp({
    'main.js': `function add(a, b) { return a + b; }
      let calls = 0;
      for (; !%ActiveTierIsSparkplug(add); calls++) add(calls, 1);
      print(calls);`,
  });
  const callsNeeded = () =>
    Number(run(['--always-cache', '--allow-natives-syntax', '--single-threaded', 'main.js']).stdout);
  const first = callsNeeded();
  assert.ok(first > 0 && callsNeeded() > first * 2);
});

test('a guess that failed in the first run is not made in the second', () => {
  const { run } = setUp({
    'main.js': `function unitAt(text, index) { return text.charCodeAt(index); }
      for (let index = 0; index < 3; index++) unitAt('abc', index);
      %OptimizeFunctionOnNextCall(unitAt);
      print(unitAt('abc', 1), %ActiveTierIsTurbofan(unitAt), unitAt('abc', 3), %ActiveTierIsTurbofan(unitAt));`,
  });
  const args = ['--always-cache', '--allow-natives-syntax', 'main.js'];
  assert.deepEqual(run(args), success('98 true NaN false\n'));
  assert.deepEqual(run(args), success('98 true NaN true\n'));
});
