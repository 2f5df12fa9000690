import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { scratchDirectory } from '../../tools/lib/project.mjs';
import { runShell, success } from './run_shell.mjs';

/** @param {string} name */
const zoneFile = (name) => fs.readFileSync(`/usr/share/zoneinfo/${name}`);

const prelude = `const noon = new Date('2021-07-01T12:00Z');
  const hourIn = (timeZone) => noon.toLocaleTimeString('en-GB', { hour: 'numeric', timeZone });`;
const describeLocalZone =
  'print(Intl.DateTimeFormat().resolvedOptions().timeZone, noon.getHours(), hourIn())';

/**
 * @param {string} source
 * @param {Record<string, string>} environment
 * @param {Record<string, string | Buffer>} files
 */
const run = (source, environment, files = {}) => runShell(['-e', prelude + source], files, '', environment);

test('Date and Intl agree on each form of TZ', () => {
  for (const [TZ, expected] of [
    ['Europe/Berlin', 'Europe/Berlin 14 14'],
    [':europe/berlin', 'Europe/Berlin 14 14'],
    ['US/Eastern', 'America/New_York 8 08'],
    ['/usr/share/zoneinfo/Asia/Tokyo', 'Asia/Tokyo 21 21'],
    ['<+03>-3', '+03:00 15 15'],
    ['', 'UTC 12 12'],
    ['Nowhere/Special', 'UTC 12 12'],
    ['/dev/zero', 'UTC 12 12'],
  ]) {
    assert.deepEqual(run(describeLocalZone, { TZ }), success(`${expected}\n`), TZ);
  }
});

test("a link to the file of UTC, with the host's zone mounted over that", () => {
  const folder = path.join(scratchDirectory(), 'zoneinfo');
  fs.mkdirSync(path.join(folder, 'Etc'), { recursive: true });
  fs.mkdirSync(path.join(folder, 'Asia'));
  fs.writeFileSync(path.join(folder, 'zone.tab'), 'JP\t+353916+1394441\tAsia/Tokyo\n');
  for (const name of ['Etc/UTC', 'UTC', 'Asia/Tokyo'])
    fs.writeFileSync(path.join(folder, name), zoneFile('Asia/Tokyo'));
  const link = path.join(folder, '../localtime');
  fs.symlinkSync('zoneinfo/Etc/UTC', link);

  const source = `${describeLocalZone}; print(...['UTC', 'Etc/UTC', 'zulu', 'GMT'].map(hourIn))`;
  assert.deepEqual(run(source, { TZDIR: folder, TZ: link }), success('Asia/Tokyo 21 21\n12 12 12 12\n'));
  assert.deepEqual(run(source, { TZDIR: folder, TZ: 'UTC' }), success('UTC 12 12\n12 12 12 12\n'));
});

test("without zone files, ICU's rules serve both Date and Intl", () => {
  const source = `${describeLocalZone}; print(hourIn('asia/tokyo'), noon.toTimeString())`;
  assert.deepEqual(
    run(source, { TZDIR: 'missing', TZ: 'Europe/Berlin' }),
    success('Europe/Berlin 14 14\n21 14:00:00 GMT+0200 (Central European Summer Time)\n'),
  );
});

test("the system's list adds zones and aliases, and a damaged file is an error", () => {
  const files = {
    'zones/tzdata.zi':
      'Z Mars/Base 9 - JST\nL Mars/Base Mars/Camp\nZ Mars/Lost 0 - X\nZ Asia/Tokyo 9 - JST\n',
    'zones/Mars/Base': zoneFile('Asia/Tokyo'),
    'zones/Asia/Tokyo': zoneFile('Asia/Tokyo').subarray(0, 100),
  };
  const environment = { TZDIR: 'zones' };
  assert.deepEqual(run('print(hourIn("mars/camp"))', environment, files), success('21\n'));
  assert.match(
    run('hourIn("Asia/Tokyo")', environment, files).stderr,
    /RangeError: The zone file zones\/Asia\/Tokyo is malformed: it is cut short/,
  );
  assert.match(
    run('hourIn("Mars/Lost")', environment, files).stderr,
    /RangeError: The zone file zones\/Mars\/Lost cannot be read/,
  );
});
