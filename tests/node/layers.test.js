import { expect, test } from 'vitest';
import { layerFaults } from '../../scripts/lib/layers.js';

test.each([
  ['engine/types/hash.cpp', '#include "keyspace/database.hpp"'],
  ['engine/commands/hash/read.cpp', '#include "commands/set/family.hpp"'],
  ['engine/commands/shared/scan.cpp', '#include "commands/set/family.hpp"'],
  ['engine/base/time.cpp', '#include <chrono>'],
  ['engine/lab/lab.cpp', '#include <emscripten/bind.h>'],
  ['web/core/lab.ts', "import { x } from '../worker/session.js';"],
  ['web/core/lab.ts', "import { readFile } from 'node:fs';"],
  ['web/cli/main.ts', "await import('../playground/main.js');"],
  ['engine/other/file.cpp', ''],
])('%s may not have %s', (path, text) => {
  expect(layerFaults(path, text)).toHaveLength(1);
});

test.each([
  ['engine/keyspace/database.cpp', '#include "types/value.hpp"\n#include <vector>'],
  ['engine/commands/hash/read.cpp', '#include "commands/shared/scan.hpp"'],
  ['web/cli/main.ts', "import { x } from '../node/load.js';\nimport 'node:fs';"],
])('%s may have %s', (path, text) => {
  expect(layerFaults(path, text)).toEqual([]);
});
