import assert from 'node:assert/strict';
import { test } from 'node:test';
import { root } from '../../scripts/lib/shell.mjs';
import { folderWith } from '../support/expect.js';
import { deadLinks } from '../support/links.js';
import { manifest } from '../support/project.js';

test('each link of the packaged docs leads to a packaged file, and to a heading of it', () => {
  // npm always packs the last two.
  const packed = [...manifest.files, 'README.md', 'LICENSE'];
  const isPacked = (path) => packed.some((each) => path === each || path.startsWith(`${each}/`));
  assert.deepEqual(deadLinks(root, isPacked), []);
});

test('a missing file, one that is not packed and a missing heading are each found', () => {
  const folder = folderWith({
    'README.md': '[a](docs/a.md#the-top) [b](docs/a.md#bottom) [c](docs/c.md) [d](left.txt) [e](https://example.com)',
    'docs/a.md': '# The `top`',
    'left.txt': '',
  });
  assert.deepEqual(
    deadLinks(folder, (path) => path !== 'left.txt'),
    ['README.md: docs/a.md#bottom', 'README.md: docs/c.md', 'README.md: left.txt'],
  );
});
