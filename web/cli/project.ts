import { randomUUID } from 'node:crypto';
import { createReadStream, type Dirent, readdirSync, readFileSync, realpathSync, statSync, watchFile } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { join, relative, sep } from 'node:path';
import { pipeline } from 'node:stream';
import { matchCase } from '../lib/match-case.node.js';
import { assetName, imageName, openableName } from '../shared/file-kinds.js';
import { type ProjectListing, replaceableHeader, tokenHeader } from '../shared/project-listing.js';
import { mentionsFile } from './references.js';
import { bodyOf, etagOf, HttpError, isInside, isReplaceable, saveInside } from './saving.js';

const maxListed = 200;
const maxListedDepth = 3;
/** How many folders above the project's an asset may be reached through. */
const levelsAbove = 2;

function isHidden(name: string): boolean {
  return name.startsWith('.') || name === 'node_modules';
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !isHidden(name));
  } catch {
    return [];
  }
}

/** The user's folder, as the viewer sees it under /files/. */
export class Project {
  readonly #folder: string;
  readonly #file: string | undefined;
  /** What /files/ stands for. */
  readonly #top: string;
  readonly #token = randomUUID();
  /** The served files that may name others. */
  readonly #served = new Set<string>();
  /** Scenes that were saved beside the chosen file, and are listed with it. */
  readonly #saved = new Set<string>();
  readonly #watched = new Set<string>();
  readonly #listeners = new Set<ServerResponse>();

  constructor(folder: string, file?: string) {
    this.#folder = realpathSync(folder);
    this.#file = file;
    this.#top = join(this.#folder, ...new Array(levelsAbove).fill('..'));
  }

  describe(): ProjectListing {
    const scenes = this.#scenes().map((name) => ({ name, url: this.#urlOf(join(this.#folder, name)) }));
    return { scenes, folder: `${this.#urlOf(this.#folder)}/`.replace('//', '/'), token: this.#token };
  }

  /** False if there is no such file. Its path is still watched, so a missing texture shows as soon as it is put in place. */
  serve(request: IncomingMessage, response: ServerResponse): boolean {
    const asked = this.#pathOf(request);
    if (!this.#isInReach(asked)) return false;
    const path = matchCase(asked);
    this.#watch(path);
    const found = statSync(path, { throwIfNoEntry: false });
    if (!found?.isFile() || !this.#allows(path)) return false;
    if (!imageName.test(path)) this.#served.add(path);
    // Only XML is ever saved over, so only its ETag must be a hash of the bytes that are sent.
    const xml = /\.xml$/i.test(path) ? readFileSync(path) : undefined;
    // As plain bytes, so that no file of the user's can run as a page of this origin.
    response.writeHead(200, {
      'Content-Type': 'application/octet-stream',
      'Content-Length': xml?.length ?? found.size,
      'Cache-Control': 'no-store',
      'X-Content-Type-Options': 'nosniff',
      'Cross-Origin-Resource-Policy': 'same-origin',
      ETag: xml ? etagOf(xml) : `"${found.size}-${found.mtimeMs}"`,
      [replaceableHeader]: String(xml !== undefined && isReplaceable(path, xml)),
    });
    if (xml || request.method === 'HEAD') response.end(xml);
    else pipeline(createReadStream(path), response, () => {});
    return true;
  }

  /** Throws a {@link HttpError} unless it comes from this server's own page, and loses nothing on disk. */
  async save(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { headers } = request;
    if (headers.origin !== `http://${headers.host}` || headers[tokenHeader] !== this.#token)
      throw new HttpError(403, "Only the viewer's own page can save.");
    const content = await bodyOf(request);
    const path = matchCase(this.#pathOf(request));
    saveInside(this.#folder, path, content, headers['if-match']);
    if (this.#file && /\.xml$/i.test(path)) this.#saved.add(relative(this.#folder, path));
    response.writeHead(204, { ETag: etagOf(content) }).end();
  }

  reportChanges(response: ServerResponse): void {
    response.writeHead(200, { 'Content-Type': 'text/event-stream', 'Cache-Control': 'no-store' }).write(':\n\n');
    this.#listeners.add(response);
    response.on('close', () => this.#listeners.delete(response));
  }

  #isChosen(path: string): boolean {
    return this.#file !== undefined && path === join(this.#folder, this.#file);
  }

  #pathOf({ url = '' }: IncomingMessage): string {
    return join(this.#top, decodeURIComponent(new URL(url, 'http://x').pathname.slice('/files/'.length)));
  }

  #urlOf(path: string): string {
    return `files/${relative(this.#top, path).split(sep).map(encodeURIComponent).join('/')}`;
  }

  #scenes(): string[] {
    return this.#file ? [...new Set([this.#file, ...this.#saved])] : this.#find();
  }

  #isInReach(path: string): boolean {
    return this.#isChosen(path) || isInside(this.#folder, path) || (assetName.test(path) && isInside(this.#top, path));
  }

  /** Outside the folder, only a model, an image or a sound that a scene or a model names, as `../textures/wall.png`. */
  #allows(path: string): boolean {
    const real = realpathSync(path);
    if (this.#isChosen(path) || (isInside(this.#folder, path) && isInside(this.#folder, real))) return true;
    if (!this.#isInReach(real)) return false;
    const scenes = this.#scenes().filter((name) => /\.xml$/i.test(name));
    const referrers = new Set([...[...this.#served].reverse(), ...scenes.map((name) => join(this.#folder, name))]);
    return [...referrers].some((file) => file !== path && mentionsFile(file, path));
  }

  /** By polling, which also sees a file that an editor saves by replacing it. */
  #watch(path: string): void {
    if (this.#watched.has(path)) return;
    this.#watched.add(path);
    watchFile(path, { interval: 200, persistent: false }, (now, before) => {
      if (now.mtimeMs === before.mtimeMs && now.ino === before.ino && now.size === before.size) return;
      for (const listener of this.#listeners) listener.write(`data: ${this.#urlOf(path)}\n\n`);
    });
  }

  /** Nearest first, and scenes before models. */
  #find(): string[] {
    const found: string[] = [];
    let folders = [''];
    for (let depth = 0; depth < maxListedDepth && found.length < maxListed; depth++) {
      const entries = folders.flatMap((folder) =>
        entriesOf(join(this.#folder, folder)).map((entry) => ({ entry, name: join(folder, entry.name) })),
      );
      for (const { entry, name } of entries) if (!entry.isDirectory() && openableName.test(name)) found.push(name);
      folders = entries.filter(({ entry }) => entry.isDirectory()).map(({ name }) => name);
    }
    const isModel = (name: string) => Number(!/\.xml$/i.test(name));
    return found.sort((a, b) => isModel(a) - isModel(b)).slice(0, maxListed);
  }
}
