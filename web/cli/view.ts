import { readFileSync, statSync } from 'node:fs';
import { createServer, type ServerResponse } from 'node:http';
import { basename, dirname, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { projectMetaName } from '../shared/project-listing.js';
import { isPort, listen, refuse, refusesHost } from './local-server.mjs';
import { Project } from './project.js';
import { HttpError } from './saving.js';
import { printable, UsageError } from './terminal.js';

function openProject(path: string): Project {
  const full = resolve(path);
  const found = statSync(full, { throwIfNoEntry: false });
  if (!found) throw new Error(`${full}: There is no such file or folder.`);
  return found.isDirectory() ? new Project(full) : new Project(dirname(full), basename(full));
}

/** The page of a viewer that can save. No other site may frame it, which would allow clickjacking. */
function sendProjectPage(response: ServerResponse): void {
  const page = readFileSync(new URL('viewer/index.html', import.meta.url), 'utf8');
  response
    .writeHead(200, {
      'Content-Type': 'text/html; charset=utf-8',
      'Cache-Control': 'no-store',
      'Content-Security-Policy': "frame-ancestors 'self'",
    })
    .end(page.replace('</head>', `<meta name="${projectMetaName}"></head>`));
}

export async function view(path: string | undefined, portText: string | undefined): Promise<void> {
  if (portText !== undefined && !isPort(portText)) {
    throw new UsageError(`--port takes a number from 0 to 65535, not "${portText}".`);
  }
  const project = path === undefined ? undefined : openProject(path);
  const folder = (name: string) => sirv(fileURLToPath(new URL(name, import.meta.url)), { dev: true });
  const [viewer, library] = [folder('viewer'), folder('.')];

  const server = createServer(async (request, response) => {
    const notFound = () => refuse(response, 404, 'There is no such file.');
    const { url = '/' } = request;
    if (refusesHost(request, response)) return;
    // A program that was copied from a sample reads its images from a page of its own.
    if (url.startsWith('/scenes/') && !url.includes('..')) response.setHeader('Access-Control-Allow-Origin', '*');
    try {
      if (project && request.method === 'PUT' && url.startsWith('/files/')) await project.save(request, response);
      else if (request.method !== 'GET' && request.method !== 'HEAD') refuse(response, 405, 'This can only be read.');
      else if (project && /^\/(index\.html)?(\?|$)/.test(url)) sendProjectPage(response);
      else if (url === '/project.json')
        response
          .writeHead(200, { 'Content-Type': 'application/json' })
          .end(JSON.stringify(project?.describe() ?? null));
      else if (project && url === '/changes') project.reportChanges(response);
      else if (!url.startsWith('/files/')) viewer(request, response, () => library(request, response, notFound));
      else if (!project?.serve(request, response)) notFound();
    } catch (error) {
      if (response.headersSent) response.destroy();
      else if (error instanceof HttpError) refuse(response, error.status, error.message);
      else if (request.method === 'PUT') refuse(response, 500, (error as Error).message);
      else notFound();
    }
  });

  const address = await listen(server, portText === undefined ? undefined : Number(portText));
  const what = project ? ` for ${printable(resolve(path ?? ''))}` : '';
  console.log(`The FWGL viewer${what} is at\n\n  ${address}\n\nPress Ctrl+C to stop.`);
}
