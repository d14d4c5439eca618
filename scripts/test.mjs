// `npm test` runs the suites that need nothing from outside. `npm test -- lib browser` runs just those.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { installBrowser } from './lib/browser.mjs';
import { compile } from './lib/cmake.mjs';
import { installOtherBrowsers } from './lib/other-browsers.mjs';
import { buildPackage } from './lib/package.mjs';
import { progress, root, SetupError, script } from './lib/shell.mjs';

const usualSuites = ['engine', 'lib', 'browser'];
const allSuites = [...usualSuites, 'corpus', 'install', 'other-browsers'];

/**
 * @param {string} program
 * @param {string[]} args
 */
function passes(program, args) {
  return spawnSync(program, args, { cwd: root, stdio: 'inherit' }).status === 0;
}

function engineTestsPass() {
  const [native, wasm] = [compile('native', 'engine-tests'), compile('wasm', 'engine-tests')];
  progress("The engine's tests, natively under ASan and UBSan, and then as wasm");
  return [
    passes(join(native, 'engine-tests'), []),
    passes(process.execPath, [join(wasm, 'engine-tests.cjs'), '--no-colors']),
  ].every(Boolean);
}

/** @param {string} suite */
function filesOf(suite) {
  return readdirSync(join(root, 'tests', suite))
    .filter((name) => name.endsWith('.test.js'))
    .map((name) => join('tests', suite, name));
}

await script(async () => {
  const suites = process.argv.length > 2 ? process.argv.slice(2) : usualSuites;
  const unknown = suites.find((suite) => !allSuites.includes(suite));
  if (unknown) throw new SetupError(`There is no suite "${unknown}". The suites are ${allSuites.join(', ')}.`);
  await buildPackage();
  if (suites.some((suite) => ['browser', 'corpus', 'install'].includes(suite))) installBrowser();
  if (suites.includes('other-browsers')) installOtherBrowsers();

  const enginePassed = !suites.includes('engine') || engineTestsPass();
  const files = suites.flatMap(filesOf);
  const restPassed = files.length === 0 || passes(process.execPath, ['--test', '--test-reporter=spec', ...files]);
  if (!enginePassed) throw new SetupError("The engine's tests failed; their report is above.");
  if (!restPassed) process.exitCode = 1;
});
