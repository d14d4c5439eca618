import { createServer } from 'node:http';
import sirv from 'sirv';
import { systems } from '../../scripts/lib/systems.mjs';

/**
 * Serves on loopback. `routes` maps a path to [type, body], or to a function that answers for itself; other paths
 * are looked for in `folders`, which maps a path's start to a folder. Every page is isolated, for a fine clock.
 */
export async function serve({ routes = {}, folders = {} }) {
  const statics = Object.entries(folders).map(([start, folder]) => [start, sirv(folder, { dev: true })]);
  const requests = [];
  const server = createServer((request, response) => {
    const path = decodeURIComponent(new URL(request.url, 'http://127.0.0.1').pathname);
    requests.push(path);
    response.setHeader('Cross-Origin-Opener-Policy', 'same-origin');
    response.setHeader('Cross-Origin-Embedder-Policy', 'require-corp');
    response.setHeader('Access-Control-Allow-Origin', '*');
    const route = routes[path];
    if (typeof route === 'function') return route(response);
    if (route) return response.writeHead(200, { 'Content-Type': route[0] }).end(route[1]);
    const [start, files] = statics.find(([each]) => path.startsWith(each)) ?? [];
    if (!files) return response.writeHead(404).end();
    request.url = request.url.slice(start.length - 1);
    files(request, response);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    routes,
    requests,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

/** A page in which `import 'fwgl'` works, from a server that has the package at /fwgl/. */
export function html(body = '') {
  const entries = ['import', 'math', ...systems].map((name) => [`fwgl/${name}`, `/fwgl/fwgl-${name}.js`]);
  const imports = { fwgl: '/fwgl/fwgl.js', ...Object.fromEntries(entries) };
  const map = `<script type="importmap">${JSON.stringify({ imports })}</script>`;
  return [
    'text/html',
    `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">${map}<body style="margin: 0">${body}`,
  ];
}
