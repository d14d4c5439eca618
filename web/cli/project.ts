import { createReadStream, type Dirent, readdirSync, realpathSync, statSync, watchFile } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { isAbsolute, join, relative, sep } from 'node:path';
import { pipeline } from 'node:stream';
import { matchCase } from '../lib/loading/match-case.node.js';
import type { ProjectListing } from '../shared/project-listing.js';

const models = 'fwgl|gltf|glb|obj|stl|ply|fbx|dae|3ds|x|lwo|b3d|ms3d|md2|mesh';
const listed = new RegExp(`\\.(xml|${models})$`, 'i');
/** What a scene may name outside its own folder, as `../textures/wall.png`. Other files there are not served. */
const assets = new RegExp(`\\.(${models}|mtl|bin|png|jpe?g|gif|bmp|tga|hdr|webp)$`, 'i');
const mostListed = 200;
const deepestListed = 3;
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
  readonly #watched = new Set<string>();
  readonly #listeners = new Set<ServerResponse>();

  constructor(folder: string, file?: string) {
    this.#folder = realpathSync(folder);
    this.#file = file;
    this.#top = join(this.#folder, ...new Array(levelsAbove).fill('..'));
  }

  describe(): ProjectListing {
    const names = this.#file ? [this.#file] : this.#find();
    const urlOf = (name: string) =>
      relative(this.#top, join(this.#folder, name)).split(sep).map(encodeURIComponent).join('/');
    return { scenes: names.map((name) => ({ name, url: `files/${urlOf(name)}` })) };
  }

  /** False if it has no such file. That is watched too, so a missing texture shows as soon as it is put in place. */
  serve(request: IncomingMessage, response: ServerResponse): boolean {
    const asked = join(
      this.#top,
      decodeURIComponent(new URL(request.url ?? '', 'http://x').pathname.slice('/files/'.length)),
    );
    if (!this.#allows(asked)) return false;
    const path = matchCase(asked);
    this.#watch(path);
    const found = statSync(path, { throwIfNoEntry: false });
    if (!found?.isFile() || !(this.#isChosen(path) || this.#allows(realpathSync(path)))) return false;
    // As plain bytes, so that no file of the user's can run as a page of this origin.
    response.writeHead(200, {
      'Content-Type': 'application/octet-stream',
      'Content-Length': found.size,
      'Cache-Control': 'no-store',
      'X-Content-Type-Options': 'nosniff',
      'Cross-Origin-Resource-Policy': 'same-origin',
    });
    pipeline(createReadStream(path), response, () => {});
    return true;
  }

  reportChanges(response: ServerResponse): void {
    response.writeHead(200, { 'Content-Type': 'text/event-stream', 'Cache-Control': 'no-store' }).write(':\n\n');
    this.#listeners.add(response);
    response.on('close', () => this.#listeners.delete(response));
  }

  #isChosen(path: string): boolean {
    return this.#file !== undefined && path === join(this.#folder, this.#file);
  }

  #allows(path: string): boolean {
    const isUnder = (folder: string) => {
      const way = relative(folder, path);
      return !isAbsolute(way) && !way.split(sep).some((name) => name.startsWith('.'));
    };
    return this.#isChosen(path) || isUnder(this.#folder) || (assets.test(path) && isUnder(this.#top));
  }

  /** By polling, which also sees a file that an editor saves by replacing it. */
  #watch(path: string): void {
    if (this.#watched.has(path)) return;
    this.#watched.add(path);
    watchFile(path, { interval: 200, persistent: false }, (now, before) => {
      if (now.mtimeMs === before.mtimeMs && now.ino === before.ino && now.size === before.size) return;
      for (const listener of this.#listeners) listener.write('data: changed\n\n');
    });
  }

  /** Nearest first, and scenes before models. */
  #find(): string[] {
    const found: string[] = [];
    let folders = [''];
    for (let depth = 0; depth < deepestListed && found.length < mostListed; depth++) {
      const entries = folders.flatMap((folder) =>
        entriesOf(join(this.#folder, folder)).map((entry) => ({ entry, name: join(folder, entry.name) })),
      );
      for (const { entry, name } of entries) if (!entry.isDirectory() && listed.test(name)) found.push(name);
      folders = entries.filter(({ entry }) => entry.isDirectory()).map(({ name }) => name);
    }
    const isModel = (name: string) => Number(!/\.xml$/i.test(name));
    return found.sort((a, b) => isModel(a) - isModel(b)).slice(0, mostListed);
  }
}
