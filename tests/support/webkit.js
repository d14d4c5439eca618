// Debian's WebKit, with as much of Playwright's page as running code takes. The browser asks the test's server for
// orders, and each page is a frame.
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { openInWebKit } from '../../scripts/lib/other-browsers.mjs';

/** Runs in the browser. */
async function obey() {
  const frames = new Map();
  const plain = (_, value) => (ArrayBuffer.isView(value) ? [...value] : value);
  const send = (message) => fetch('/remote/answer', { method: 'POST', body: JSON.stringify(message, plain) });
  window.answer = (id, work) =>
    work().then(
      (value) => send({ id, value }),
      (error) => send({ id, error: `${error}\n${error.stack}` }),
    );
  const orders = {
    goto({ id, page, url }) {
      frames.get(page)?.remove();
      const frame = Object.assign(document.createElement('iframe'), { src: url });
      frame.style = 'position: fixed; inset: 0; width: 100%; height: 100%; border: 0';
      frames.set(page, document.body.appendChild(frame));
      frame.onload = () => {
        frame.contentWindow.addEventListener('error', (event) =>
          send({ page, fault: event.error?.message ?? event.message }),
        );
        frame.contentWindow.onunhandledrejection = ({ reason }) => send({ page, fault: String(reason) });
        send({ id });
      };
    },
    // As a script of the frame's own, so that its imports go by the frame's map.
    evaluate({ id, page, code }) {
      const { head } = frames.get(page).contentDocument;
      head.appendChild(document.createElement('script')).text = `parent.answer(${id}, async () => ${code})`;
    },
    close({ id, page }) {
      frames.get(page).remove();
      send({ id });
    },
  };
  for (;;) {
    const order = await (await fetch('/remote/order', { method: 'POST' })).json();
    orders[order.kind](order);
  }
}

export async function launchWebKit(server) {
  const [orders, askers, waiting, faultListeners] = [[], [], new Map(), []];
  const deliver = () => {
    while (orders.length > 0 && askers.length > 0) askers.shift().end(JSON.stringify(orders.shift()));
  };
  const order = (details) =>
    new Promise((resolve, reject) => {
      const id = waiting.size;
      waiting.set(id, ({ value, error }) => (error ? reject(new Error(error)) : resolve(value)));
      orders.push({ id, ...details });
      deliver();
    });
  Object.assign(server.routes, {
    '/remote/': ['text/html', `<!doctype html><link rel="icon" href="data:,"><body><script>(${obey})()</script>`],
    '/remote/order': (response) => deliver(askers.push(response)),
    '/remote/answer': async (response) => {
      const message = JSON.parse(await text(response.req));
      response.end();
      if (message.fault) faultListeners[message.page](new Error(message.fault));
      else waiting.get(message.id)(message);
    },
  });

  function newPage() {
    const page = faultListeners.push(() => {}) - 1;
    const evaluate = (body, argument) => {
      const code = typeof body === 'string' ? body : `(${body})(${JSON.stringify(argument)})`;
      return order({ kind: 'evaluate', page, code });
    };
    return {
      evaluate,
      async goto(url) {
        if (!url.startsWith(server.url)) throw new Error(`In WebKit, a page must be on the test's own server: ${url}`);
        await order({ kind: 'goto', page, url });
      },
      close: () => order({ kind: 'close', page }),
      on(event, listener) {
        if (event === 'pageerror') faultListeners[page] = listener;
      },
      async waitForFunction(body, argument) {
        while (!(await evaluate(body, argument))) await setTimeout(50);
      },
    };
  }
  return { newPage, close: await openInWebKit(`${server.url}remote/`) };
}
