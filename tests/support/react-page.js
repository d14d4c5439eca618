// A page with React's development build and fwgl/react. The names of both are its globals, and `h` is createElement.
import { build } from 'esbuild';
import { external } from '../../scripts/lib/bundling.mjs';
import { root } from '../../scripts/lib/shell.mjs';

const contents = `
  export * from 'fwgl/react';
  export { createElement as h, createRef, Fragment, memo, StrictMode, Suspense, useEffect, useState } from 'react';
  export { createContext, useContext } from 'react';
  import { Component, createElement, StrictMode } from 'react';
  import { flushSync } from 'react-dom';
  import { createRoot } from 'react-dom/client';
  export { hydrateRoot } from 'react-dom/client';
  export { flushSync };
  export * as fwgl from 'fwgl';

  /** Shows the code and the message of an error. */
  export class Boundary extends Component {
    state = {};
    static getDerivedStateFromError = (error) => ({ error });
    render() {
      const { error } = this.state;
      return error ? createElement('output', null, error.code + ' ' + error.message) : this.props.children;
    }
  }

  /** A root in strict mode, whose renders are committed at once. */
  export function makeApp() {
    const holder = document.body.appendChild(Object.assign(document.createElement('div'), { style: 'width: 200px' }));
    const root = createRoot(holder, { onCaughtError() {} });
    const show = (element) => flushSync(() => root.render(createElement(StrictMode, null, element)));
    return { holder, show, unmount: () => root.unmount() };
  }

  export async function until(test) {
    for (const end = performance.now() + 60000; performance.now() < end; await new Promise(requestAnimationFrame)) {
      const found = test();
      if (found) return found;
    }
    throw new Error('This never came true: ' + test);
  }`;

let bundling;

/** Anything that React or the library complains of in the console fails the test. */
export async function openReactPage(browser, t) {
  bundling ??= build({
    stdin: { contents, resolveDir: root },
    bundle: true,
    format: 'esm',
    write: false,
    alias: { 'fwgl/react': './dist/fwgl-react.js' },
    absWorkingDir: root,
    plugins: [external({ fwgl: 'fwgl', 'fwgl.js': 'fwgl' })],
  });
  browser.server.routes['/react.js'] = ['text/javascript', (await bundling).outputFiles[0].text];
  const page = await browser.open(t, '/');
  page.on('console', (message) => {
    const isComplaint =
      /error|warning/.test(message.type()) && !/Failed to load resource|GPU stall/.test(message.text());
    if (isComplaint) page.problems.push(message.text());
  });
  await page.evaluate(async () => {
    Object.assign(window, await import('/support/in-page.js'), await import('/react.js'));
  });
  return page;
}
