// The include rules: a folder includes only from itself and the folders listed before it.
import fs from 'node:fs';
import path from 'node:path';
import { listFiles } from './project.mjs';

const publicHeaders = 'include/i6';
const layers = [
  publicHeaders,
  'src/base',
  'src/machine',
  'src/time',
  'src/syntax',
  'src/heap',
  'src/objects',
  'src/bytecode',
  'src/runtime',
  'src/ic',
  'src/interpreter',
  'src/codegen',
  'src/regexp',
  'src/baseline',
  'src/optimizer',
  'src/builtins',
  'src/inspect',
  'src/api',
];
/** These use the public API only, which proves that it is enough. */
const clients = ['host', 'shell', 'examples'];

/** @param {string} file */
function folderOf(file) {
  return [...layers, ...clients].find((folder) => file.startsWith(`${folder}/`));
}

/**
 * @param {string} from
 * @param {string | undefined} to
 */
function mayInclude(from, to) {
  if (to === from || to === publicHeaders) return true;
  return to !== undefined && layers.includes(to) && layers.indexOf(to) < layers.indexOf(from);
}

/**
 * Returns a message for each include that breaks the rules.
 * @param {string} root The repository's root.
 */
export function findLayerViolations(root) {
  const files = ['include', 'src', ...clients]
    .flatMap((folder) => listFiles(path.join(root, folder)).map((file) => `${folder}/${file}`))
    .filter((file) => /\.(c|cpp|h|inc|def)$/.test(file));
  const known = new Set(files);

  return files.flatMap((file) => {
    const folder = folderOf(file);
    if (!folder) return [`${file} is in no layer`];
    return fs
      .readFileSync(path.join(root, file), 'utf8')
      .split('\n')
      .flatMap((line, index) => {
        const name = /^\s*#\s*include\s*["<](.+?)[">]/.exec(line)?.[1];
        if (!name) return [];
        const candidates = [path.dirname(file), 'include', 'src'].map((base) => path.join(base, name));
        const target = candidates.find((candidate) => known.has(candidate));
        if (!target || mayInclude(folder, folderOf(target))) return [];
        return [`${file}:${index + 1}: ${folder} may not include ${target}`];
      });
  });
}
