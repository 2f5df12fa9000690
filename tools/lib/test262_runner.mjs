// Runs one test of test262 in the shell.
import fs from 'node:fs';
import path from 'node:path';
import { scratchDirectory } from './project.mjs';
import * as suite from './test262_suite.mjs';

/**
 * @typedef {object} Settings
 * @property {string[]} command The shell and its flags.
 * @property {string} checkout
 * @property {number} seconds
 * @property {boolean} isQuick Whether to run only a test's first variant.
 * @property {boolean} isVerbose Whether a reason includes the command and its output.
 */

const reasonWidth = 160;

/** Folders of links to a test's neighbours, in which a strict copy of it can import them. */
class Mirrors {
  #directory = scratchDirectory();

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

export class Test262Runner {
  #settings;
  #mirrors = new Mirrors();

  /** @param {Settings} settings */
  constructor(settings) {
    this.#settings = settings;
  }

  /**
   * Runs a test's variants up to the first that fails, and says why it did.
   * @param {string} file
   * @param {string} source
   * @param {suite.Metadata} metadata
   * @param {import('./workers.mjs').Worker} worker
   */
  async run(file, source, metadata, worker) {
    const { checkout, seconds, isQuick, isVerbose } = this.#settings;
    const variants = suite.variantsOf(metadata).slice(0, isQuick ? 1 : undefined);
    for (const variant of variants) {
      let script = file;
      if (variant === 'strict') {
        const imports = /\bimport\s*[(.]/.test(source);
        script = suite.writeStrictVariant(
          file,
          source,
          imports ? this.#mirrors.of(path.dirname(file)) : worker.directory,
        );
      }
      const command = [
        ...this.#settings.command,
        ...(metadata.flags.includes('CanBlockIsFalse') ? ['--no-can-block'] : []),
        ...suite.harnessFiles(metadata).map((name) => path.join(checkout, 'harness', name)),
        ...(variant === 'module' ? ['--module', script] : [script]),
      ];
      const outcome = await worker.run(command, { seconds });
      if (script !== file) fs.unlinkSync(script);
      const reason = suite.judge(metadata, outcome);
      if (reason === undefined) continue;
      const line = `${variant === 'strict' ? '(strict) ' : ''}${reason.slice(0, reasonWidth)}`;
      return isVerbose ? `${line}\n${command.join(' ')}\n${outcome.stdout}${outcome.stderr}` : line;
    }
    return undefined;
  }
}
