// `npm test` runs the suites that need nothing from outside. `npm test -- lib browser` runs just those.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, join } from 'node:path';
import { installBrowser } from './lib/browser.mjs';
import { built } from './lib/cmake.mjs';
import { installOtherBrowsers } from './lib/other-browsers.mjs';
import { buildPackage } from './lib/package.mjs';
import { progress, root, SetupError, script } from './lib/shell.mjs';

const usualSuites = ['engine', 'lib', 'browser'];

/** The browser suite's files that draw, which `.ci/run` has time to repeat in other browsers. */
const drawing = 'agreement canvases effects light-models lighting physics shaders surfaces textures'.split(' ');
const browserFiles = filesOf('browser').map((file) => basename(file, '.test.js'));

/**
 * Each suite's browsers, and the files that each runs. WebKit has no driver, so its pages can only run code.
 * @type {Record<string, Record<string, string[]>>}
 */
const otherBrowsers = {
  'other-browsers': { Firefox: drawing, WebKit: drawing },
  firefox: { Firefox: browserFiles.filter((name) => name !== 'bench') },
  webkit: { WebKit: [...drawing, 'animation', 'element', 'endurance', 'models', 'wave'] },
};
const allSuites = [...usualSuites, 'corpus', 'install', 'endurance', ...Object.keys(otherBrowsers)];

/**
 * @param {string} program
 * @param {string[]} args
 * @param {Record<string, string>} [env]
 */
function passes(program, args, env) {
  return spawnSync(program, args, { cwd: root, stdio: 'inherit', env: { ...process.env, ...env } }).status === 0;
}

/** @param {[string, string[]]} browser Its name, and its files. */
function passesIn([name, names]) {
  progress(`The browser tests in ${name}`);
  const files = names.map((file) => `tests/browser/${file}.test.js`);
  const args = ['--test', '--test-reporter=spec', '--test-timeout=600000', ...files];
  return passes(process.execPath, args, { FWGL_OTHER_BROWSER: name });
}

async function engineTestsPass() {
  const native = await built('native', { 'engine-tests': ['engine-tests'] }, ['tests/engine']);
  const wasm = await built('wasm', { 'engine-tests': ['engine-tests.cjs', 'engine-tests.wasm'] }, ['tests/engine']);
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

/** @param {string} suite */
function suitePasses(suite) {
  // A browser that draws in software takes every core, but a test in Node takes one.
  const concurrency = suite === 'lib' ? [`--test-concurrency=${availableParallelism()}`] : [];
  return passes(process.execPath, ['--test', '--test-reporter=spec', ...concurrency, ...filesOf(suite)]);
}

await script(async () => {
  const given = process.argv.slice(2);
  if (given.some((each) => each.endsWith('.test.js'))) {
    const files = given.filter((each) => each.endsWith('.test.js'));
    await buildPackage({
      quick: given.includes('--quick'),
      types: files.some((file) => /install|package|site|element/.test(file)),
    });
    const options = given.filter((each) => each !== '--quick' && !files.includes(each));
    if (!passes(process.execPath, ['--test', '--test-reporter=spec', ...options, ...files])) process.exitCode = 1;
    return;
  }
  const suites = process.argv.length > 2 ? process.argv.slice(2) : usualSuites;
  const unknown = suites.find((suite) => !allSuites.includes(suite));
  if (unknown) throw new SetupError(`There is no suite "${unknown}". The suites are ${allSuites.join(', ')}.`);
  await buildPackage();
  if (suites.some((suite) => ['browser', 'corpus', 'install', 'endurance'].includes(suite))) installBrowser();
  const others = suites.flatMap((suite) => Object.entries(otherBrowsers[suite] ?? {}));
  if (others.length > 0) installOtherBrowsers();

  const enginePassed = !suites.includes('engine') || (await engineTestsPass());
  const restPassed = suites
    .filter((suite) => !otherBrowsers[suite] && suite !== 'engine')
    .map(suitePasses)
    .every(Boolean);
  const othersPassed = others.map(passesIn).every(Boolean);
  if (!enginePassed) throw new SetupError("The engine's tests failed; their report is above.");
  if (!restPassed || !othersPassed) process.exitCode = 1;
});
