// Checks formatting and runs the linters.
import fs from 'node:fs';
import path from 'node:path';
import * as project from './lib/project.mjs';
import { defaultJobs, forEachInParallel } from './lib/workers.mjs';

const usage = `Usage: ./dev lint [FILE_OR_FOLDER...] [OPTION...]

  --build DIR   the build whose compile_commands.json clang-tidy reads (default: build/debug)
  --jobs N      linters to run at once (default: one for each core)
  --format      only format, in place`;

const sourceFolders = [
  'include',
  'src',
  'host',
  'shell',
  'examples',
  'tests/unit',
  'tests/fuzz',
  'tests/shell',
  'tests/packages',
  'tests/packaging',
  'tools',
  'bench',
];
const typedProjects = ['tools', 'host'];
const shellScripts = ['dev', '.ci/run'];
const secondsForEachCommand = 600;

/** @param {string} name */
function npmProgram(name) {
  return path.join(project.buildDirectory, 'tools/node_modules/.bin', name);
}

/**
 * @param {string[]} command
 * @param {string[]} files
 */
function onAny(command, files) {
  return files.length > 0 ? [[...command, ...files]] : [];
}

/** @param {string} entry A file or a folder. */
function expand(entry) {
  const status = fs.statSync(entry, { throwIfNoEntry: false });
  if (!status) throw new project.UsageError(`${entry} does not exist`);
  const files = status.isDirectory()
    ? project.listFiles(entry).map((file) => path.join(entry, file))
    : [entry];
  return files.map((file) => path.relative(project.root, file));
}

/** @param {string} file A script, which the linters cannot parse if it has `import defer`, or calls an intrinsic. */
function hasUnknownSyntax(file) {
  const pattern = file.endsWith('.mjs') ? /^import defer /m : /%[A-Z]\w+\(/;
  return pattern.test(fs.readFileSync(path.join(project.root, file), 'utf8'));
}

/**
 * CMake does not build the benchmarks' programs, and one of them needs QuickJS's header.
 * @param {string} file
 * @param {string} build
 */
function tidyCommands(file, build) {
  if (!file.startsWith('bench/')) return [['clang-tidy-19', '--quiet', '-p', build, file]];
  const peerHeaders = path.join(project.buildDirectory, 'quickjs/include');
  if (file.endsWith('quickjs.cpp') && !fs.existsSync(peerHeaders)) {
    console.log(`${file} is only checked for its format: micromamba is needed to install QuickJS`);
    return [];
  }
  return [['clang-tidy-19', '--quiet', file, '--', '-std=c++20', '-Iinclude', `-isystem${peerHeaders}`]];
}

/** @param {string[]} args */
async function main(args) {
  const options = project.parseCommandLine(args, { usage, values: ['build', 'jobs'], switches: ['format'] });
  const everything = [...sourceFolders, ...shellScripts]
    .map((entry) => path.join(project.root, entry))
    .filter(fs.existsSync);
  const files = (options.positional.length > 0 ? options.positional : everything).flatMap(expand);
  const build = path.resolve(options.last('build') ?? path.join(project.buildDirectory, 'debug'));

  const native = files.filter((file) => /\.(c|cpp|h)$/.test(file));
  const scripts = files.filter((file) => /\.[cm]?js$/.test(file) && !hasUnknownSyntax(file));
  const commands = options.has('format')
    ? [...onAny(['clang-format-19', '-i'], native), ...onAny([npmProgram('prettier'), '--write'], scripts)]
    : [
        ...onAny(['clang-format-19', '--dry-run', '--Werror'], native),
        ...onAny(
          ['shellcheck'],
          files.filter((file) => shellScripts.includes(file)),
        ),
        ...onAny([npmProgram('prettier'), '--check'], scripts),
        ...onAny([npmProgram('eslint'), '--config', 'tools/eslint.config.mjs', '--max-warnings=0'], scripts),
        ...(scripts.length > 0
          ? typedProjects.map((folder) => [npmProgram('tsc'), '--project', folder])
          : []),
        // A header is checked through the files that include it.
        ...native.filter((file) => !file.endsWith('.h')).flatMap((file) => tidyCommands(file, build)),
      ];

  // A finding in a header comes back from every file that includes it, and is printed once.
  const findings = new Set();
  let failures = 0;
  await forEachInParallel(commands, options.count('jobs', defaultJobs), async (command, worker) => {
    const { status, stdout, stderr } = await worker.run(command, {
      seconds: secondsForEachCommand,
      directory: project.root,
    });
    if (status === 0) return;
    failures++;
    const output = (stdout + stderr).replace(/^\d+ (warning|error)s? .*\n/gm, '');
    for (const finding of output.split(/^(?=\S+:\d+:\d+: error)/m)) {
      if (!findings.has(finding)) console.log(finding.trimEnd());
      findings.add(finding);
    }
  });
  if (!options.has('format')) console.log(`${commands.length - failures} checks passed, ${failures} failed`);
  return failures === 0;
}

await project.runMain(main);
