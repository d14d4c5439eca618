import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/lib/shell.mjs';
import { assertAgreement } from '../support/assert-agreement.js';
import { useBrowser } from '../support/browser.js';

// The other files, and the other browsers, draw with llvmpipe.
const browser = useBrowser({ driver: 'swiftshader', folders: { '/scenes/': join(root, 'scenes') } });

test('WebGL2 and the CPU draw alike', async (t) => {
  assertAgreement(t, await browser.run(t, async () => (await import('/support/agreement.js')).compareRenderers()));
});
