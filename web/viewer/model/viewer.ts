import { signal } from '@preact/signals';
import { init, loadScene } from 'fwgl';
import type { ProjectListing, SceneEntry } from '../../shared/project-listing.js';
import type { Mode } from './modes.js';
import { sampleScenes } from './samples.js';
import { Stage } from './stage.js';

/** Null unless `fwgl view` is serving a file or a folder. */
async function fetchProject(): Promise<ProjectListing | null> {
  try {
    return await (await fetch('project.json')).json();
  } catch {
    return null;
  }
}

/** Which scene is open, and what lasts from one to the next. Panels read its signals, and call its methods. */
export class Viewer {
  readonly stage = signal<Stage | undefined>(undefined);
  readonly scenes = signal<SceneEntry[]>(sampleScenes);
  readonly address = signal('');
  readonly mode = signal<Mode>('navigate');
  readonly loading = signal(true);
  /** Why the latest load failed. The scene before it stays up. */
  readonly failure = signal('');
  #load: AbortController | undefined;

  async start(): Promise<void> {
    const project = await fetchProject();
    if (project) {
      this.scenes.value = [...project.scenes, ...sampleScenes];
      new EventSource('changes').addEventListener('message', () => this.#open(this.address.value));
    }
    const openFromAddressBar = () =>
      this.#open(new URLSearchParams(location.search).get('scene') || this.scenes.value[0].url);
    addEventListener('popstate', openFromAddressBar);
    await openFromAddressBar();
  }

  choose(address: string): Promise<void> {
    history.pushState(null, '', `?${new URLSearchParams({ scene: address })}`);
    return this.#open(address);
  }

  async #open(address: string): Promise<void> {
    this.#load?.abort();
    this.#load = new AbortController();
    const { signal } = this.#load;
    this.address.value = address;
    this.loading.value = true;
    try {
      await init();
      const scene = await loadScene(address, { signal });
      if (signal.aborted) return scene.dispose();
      const previous = this.stage.value;
      const stage = new Stage(address, scene);
      if (previous?.address === address) stage.continueFrom(previous);
      this.stage.value = stage;
      previous?.dispose();
      this.failure.value = '';
    } catch (error) {
      if (signal.aborted) return;
      this.failure.value = (error as Error).message;
    }
    this.loading.value = false;
  }
}
