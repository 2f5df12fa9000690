// Builds and runs programs outside the checkout, with the library in each way that it can be had.
// I6_BUILD names the build to install, if it is not build/debug.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { buildDirectory, root, scratchDirectory, words } from '../../tools/lib/project.mjs';
import { defaultJobs } from '../../tools/lib/workers.mjs';
import { expectedOutputs } from '../shell/embedding_examples.mjs';

const build = process.env.I6_BUILD ?? path.join(buildDirectory, 'debug');
const jobs = `-j${defaultJobs}`;

function run([program, ...args], options = {}) {
  return execFileSync(program, args, { encoding: 'utf8', maxBuffer: 1 << 26, ...options });
}

/** A new folder with the examples in it, and perhaps another CMakeLists.txt. */
function newProject(lines) {
  const folder = scratchDirectory();
  fs.cpSync(path.join(root, 'examples/embedding'), folder, { recursive: true });
  const text = ['cmake_minimum_required(VERSION 3.25)', ...(lines ?? []), ''].join('\n');
  if (lines) fs.writeFileSync(path.join(folder, 'CMakeLists.txt'), text);
  return folder;
}

function buildAndRun(folder, names, ...settings) {
  run(['cmake', '-S', folder, '-B', `${folder}/out`, '-G', 'Ninja', ...settings]);
  run(['cmake', '--build', `${folder}/out`, jobs, '--target', ...names]);
  for (const name of names) assert.equal(run([`${folder}/out/${name}`]), expectedOutputs[name]);
}

function findFile(folder, name) {
  return run(['find', folder, '-name', name]).trim();
}

function compileWithPkgConfig(prefix, source, linking) {
  const env = { ...process.env, PKG_CONFIG_PATH: path.dirname(findFile(prefix, 'inline6.pc')) };
  const flags = words(run(['pkg-config', '--cflags', '--libs', `--${linking}`, 'inline6'], { env }));
  const compiler = source.endsWith('.c') ? ['cc', '-std=c99', '-pedantic'] : ['c++', '-std=c++20'];
  const cwd = newProject();
  const linked = flags.map((flag) =>
    flag === '-linline6' && linking === 'static' ? '-l:libinline6.a' : flag,
  );
  run([...compiler, '-Wall', '-Werror', source, ...linked], { cwd });
  const libraries = linking === 'shared' ? path.dirname(findFile(prefix, 'libinline6.so')) : '';
  const output = run([`${cwd}/a.out`], { env: { LD_LIBRARY_PATH: libraries } });
  assert.equal(output, expectedOutputs[path.parse(source).name]);
}

const prefix = scratchDirectory();
run(['cmake', '--install', build, '--prefix', prefix, '--strip']);

test('the installed shell runs', () => {
  assert.equal(run([`${prefix}/bin/i6`, '-e', 'print(6 * 7)']), '42\n');
});

test('the libraries export the API alone', () => {
  for (const [name, option] of [
    ['libinline6.so', '--dynamic'],
    ['libinline6.a', '--extern-only'],
  ]) {
    const symbols = run([
      'nm',
      '--defined-only',
      '--demangle',
      '--format=just-symbols',
      option,
      findFile(prefix, name),
    ])
      .split('\n')
      .filter((line) => line !== '');
    assert.ok(symbols.includes('i6_eval'));
    assert.deepEqual(
      symbols.filter((symbol) => !/^i6(_|::(?!internal::|host::|c::|detail::Engine))/.test(symbol)),
      [],
    );
  }
});

test('the CMake package names no library by its path', () => {
  const folder = path.dirname(findFile(prefix, 'Inline6Config.cmake'));
  for (const name of fs.readdirSync(folder))
    assert.doesNotMatch(fs.readFileSync(path.join(folder, name), 'utf8'), /\/lib(gmp|double-conversion)\./);
});

test('find_package', () => {
  buildAndRun(newProject(), Object.keys(expectedOutputs), `-DCMAKE_PREFIX_PATH=${prefix}`);
});

for (const target of ['inline6', 'shared']) {
  test(`find_package and Inline6::${target}, in a project of C alone`, () => {
    const folder = newProject([
      'project(Consumer C)',
      'find_package(Inline6 0.1 REQUIRED)',
      'add_executable(counter counter.c)',
      `target_link_libraries(counter Inline6::${target})`,
    ]);
    buildAndRun(folder, ['counter'], `-DCMAKE_PREFIX_PATH=${prefix}`);
  });
}

test('pkg-config', () => {
  compileWithPkgConfig(prefix, 'requests.cpp', 'shared');
  compileWithPkgConfig(prefix, 'counter.c', 'static');
});

test('the Debian package', () => {
  const folder = scratchDirectory();
  run(['cpack', '--config', `${build}/CPackConfig.cmake`, '-B', folder]);
  const file = path.join(folder, fs.readdirSync(folder).find((name) => name.endsWith('.deb')) ?? '');
  assert.match(run(['dpkg-deb', '--field', file, 'Depends']), /libgmp10/);
  run(['dpkg-deb', '--extract', file, `${folder}/root`]);
  assert.equal(run([`${folder}/root/usr/bin/i6`, '-e', 'print(6 * 7)']), '42\n');
  compileWithPkgConfig(`${folder}/root/usr`, 'hello.cpp', 'shared');
});

test('FetchContent from a git URL', () => {
  const cwd = scratchDirectory();
  for (const entry of ['CMakeLists.txt', 'cmake', 'host', 'include', 'src'])
    fs.cpSync(path.join(root, entry), path.join(cwd, entry), { recursive: true });
  run(['git', 'init', '--quiet', '--initial-branch=main'], { cwd });
  run(['git', 'add', '.'], { cwd });
  run(['git', '-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '-qm', 'Copy'], { cwd });
  const folder = newProject([
    'project(Consumer CXX)',
    'include(FetchContent)',
    `FetchContent_Declare(Inline6 GIT_REPOSITORY file://${cwd} GIT_TAG main)`,
    'FetchContent_MakeAvailable(Inline6)',
    'add_executable(hello hello.cpp)',
    'target_link_libraries(hello Inline6::inline6)',
  ]);
  // Without optimization or debug information, which would make this build several times as long.
  buildAndRun(folder, ['hello'], '-DCMAKE_BUILD_TYPE=None', '-DCMAKE_CXX_COMPILER=clang++-19');
});
