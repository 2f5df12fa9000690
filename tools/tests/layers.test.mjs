import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { findLayerViolations } from '../lib/layers.mjs';
import { scratchDirectory } from '../lib/project.mjs';

/** @param {Record<string, string>} planted */
function violationsWith(planted) {
  const root = scratchDirectory();
  const files = {
    'include/i6/i6.h': '#include <string>',
    'src/base/check.h': '',
    'src/heap/heap.h': '#include "base/check.h"',
    'src/api/api.cpp': '#include <i6/i6.h>\n#include "heap/heap.h"',
    'shell/options.h': '',
    'shell/main.cpp': '#include <i6/i6.h>\n#include "options.h"',
    ...planted,
  };
  for (const [file, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
    fs.writeFileSync(path.join(root, file), text);
  }
  return findLayerViolations(root);
}

test('includes of lower layers pass', () => {
  assert.deepEqual(violationsWith({}), []);
});

test('an include of a higher layer is found, however it is spelled', () => {
  for (const name of ['"heap/heap.h"', '<heap/heap.h>', '"../heap/heap.h"']) {
    assert.deepEqual(violationsWith({ 'src/base/check.h': `\n#include ${name}` }), [
      'src/base/check.h:2: src/base may not include src/heap/heap.h',
    ]);
  }
});

test('the public headers and the shell see nothing of src/', () => {
  assert.equal(violationsWith({ 'include/i6/i6.h': '#include "base/check.h"' }).length, 1);
  assert.equal(violationsWith({ 'shell/options.h': '#include "base/check.h"' }).length, 1);
});

test('a new folder must be given a place', () => {
  assert.deepEqual(violationsWith({ 'src/other/a.h': '' }), ['src/other/a.h is in no layer']);
});
