import { batch, computed, type ReadonlySignal, signal } from '@preact/signals';
import { Light, Model, type Scene, type SceneNode } from 'fwgl';
import { decodePath } from '../files/urls.js';
import { titleOf } from '../language.js';

export interface OutlineRow {
  node: SceneNode;
  /** `level` and `position` count from 1, as ARIA does. */
  level: number;
  position: number;
  siblings: number;
  /** Undefined for a node with no children to show. */
  expanded: boolean | undefined;
}

/** The name of its class, as a scene file would have it. */
export function kindOf(node: SceneNode): string {
  const name = node.constructor.name.toLowerCase();
  return name === 'scenenode' ? 'group' : name;
}

/** As {@link kindOf}, but telling lights apart. */
export function fullKindOf(node: SceneNode): string {
  return node instanceof Light ? `${node.type} light` : kindOf(node);
}

/** As {@link fullKindOf}, in the user's language. */
export function kindNameOf(node: SceneNode): string {
  return titleOf(fullKindOf(node)).toLowerCase();
}

export function labelOf(node: SceneNode): string {
  return node.id || (node instanceof Model && decodePath(node.source.replace(/.*[/\\]/, ''))) || kindOf(node);
}

export function outermostModelOf(node: SceneNode): Model | undefined {
  return lineageOf(node).findLast((each) => each instanceof Model);
}

/** The node, then its parent, and so on up to the top of the scene. */
export function lineageOf(node: SceneNode | null): SceneNode[] {
  const nodes: SceneNode[] = [];
  for (let at = node; at; at = at.parentNode) nodes.push(at);
  return nodes;
}

/** The scene's graph as its author sees it: without the viewer's own nodes, with branches that fold, and searchable. */
export class Outline {
  readonly #scene: Scene;
  readonly #editorNodes: SceneNode[];
  readonly #version = signal(0);
  readonly #query = signal('');
  readonly #folded = signal(new Set<SceneNode>());
  /** A search opens every branch that has a match, and leaves the usual folds for when it is over. */
  readonly #foldedInSearch = signal(new Set<SceneNode>());

  /** Every node, parents first. */
  readonly nodes: ReadonlySignal<SceneNode[]> = computed(() => this.#walk());
  /** Kept between keystrokes, since each id has to be fetched from the engine. */
  readonly #searchTexts = computed(() =>
    this.nodes.value.map((node) => `${labelOf(node)}\n${fullKindOf(node)}\n${kindNameOf(node)}`.toLowerCase()),
  );
  /** Undefined while nothing is searched for. */
  readonly matches: ReadonlySignal<Set<SceneNode> | undefined> = computed(() =>
    this.#query.value.trim() ? new Set(this.matching(this.#query.value)) : undefined,
  );
  readonly rows: ReadonlySignal<OutlineRow[]> = computed(() => this.#list());

  constructor(scene: Scene, editorNodes: SceneNode[]) {
    this.#scene = scene;
    this.#editorNodes = editorNodes;
  }

  get query(): string {
    return this.#query.value;
  }

  set query(text: string) {
    batch(() => {
      this.#query.value = text;
      if (this.#foldedInSearch.peek().size > 0) this.#foldedInSearch.value = new Set();
    });
  }

  get hasFolds(): boolean {
    return this.#folds.value.size > 0;
  }

  /** To be called after the structure or an id has changed. */
  refresh(): void {
    this.#version.value = this.#version.peek() + 1;
  }

  /** Null stands for the scene. */
  childrenOf(parent: SceneNode | null): SceneNode[] {
    return parent ? parent.objects : this.#scene.objects.filter((node) => !this.#editorNodes.includes(node));
  }

  /** Its position among its siblings, after those of its ancestors. */
  pathOf(node: SceneNode): number[] {
    const positions = lineageOf(node).map((each) => this.childrenOf(each.parentNode).indexOf(each));
    return positions.reverse();
  }

  nodeAt(path: number[]): SceneNode | undefined {
    let node: SceneNode | null = null;
    for (const index of path) {
      node = this.childrenOf(node)[index];
      if (!node) break;
    }
    return node ?? undefined;
  }

  /** The nodes that have each word of the query in their label or their kind. */
  matching(query: string): SceneNode[] {
    const words = query.toLowerCase().split(/\s+/).filter(Boolean);
    if (words.length === 0) return this.nodes.value;
    const texts = this.#searchTexts.value;
    return this.nodes.value.filter((_, i) => words.every((word) => texts[i].includes(word)));
  }

  toggle(node: SceneNode): void {
    const folded = new Set(this.#folds.peek());
    if (!folded.delete(node)) folded.add(node);
    this.#folds.value = folded;
  }

  foldAll(): void {
    this.#folds.value = new Set(this.#branches());
  }

  unfoldAll(): void {
    this.#folds.value = new Set();
  }

  reveal(node: SceneNode): void {
    const ancestors = lineageOf(node.parentNode);
    for (const folds of [this.#folded, this.#foldedInSearch]) {
      if (!ancestors.some((each) => folds.peek().has(each))) continue;
      const folded = new Set(folds.peek());
      for (const each of ancestors) folded.delete(each);
      folds.value = folded;
    }
  }

  /** Copies the search and the folds from the document's previous outline, whose scene must not be disposed yet. */
  continueFrom(previous: Outline): void {
    this.query = previous.#query.peek();
    const foldedBefore = previous.#folded.peek();
    if (foldedBefore.size === 0) return;
    const [before, now] = [previous.#branchesByName(), this.#branchesByName()];
    // A branch whose name has gone was renamed, if there are as many as there were.
    const inOrder = before.size === now.size ? [...now.values()] : [];
    const folded = [...before].flatMap(([name, node], i) =>
      foldedBefore.has(node) ? (now.get(name) ?? inOrder[i] ?? []) : [],
    );
    this.#folded.value = new Set(folded);
  }

  get #folds() {
    return this.matches.value ? this.#foldedInSearch : this.#folded;
  }

  #branches(): SceneNode[] {
    return this.#walk().filter((node) => node.objects.length > 0);
  }

  /** Labels need not be unique, so each key has a count in front. */
  #branchesByName(): Map<string, SceneNode> {
    const counts = new Map<string, number>();
    const named = new Map<string, SceneNode>();
    for (const node of this.#branches()) {
      const label = labelOf(node);
      const count = (counts.get(label) ?? 0) + 1;
      counts.set(label, count);
      named.set(`${count} ${label}`, node);
    }
    return named;
  }

  #top(): SceneNode[] {
    // Reading the signal subscribes the computed lists to `refresh`.
    void this.#version.value;
    return this.#scene.disposed ? [] : this.childrenOf(null);
  }

  #walk(): SceneNode[] {
    return this.#top().flatMap((node) => [node, ...node.findAll()]);
  }

  #matchesWithAncestors(): Set<SceneNode> | undefined {
    const matches = this.matches.value;
    if (!matches) return undefined;
    const kept = new Set<SceneNode>();
    for (const match of matches)
      for (let at: SceneNode | null = match; at && !kept.has(at); at = at.parentNode) kept.add(at);
    return kept;
  }

  #list(): OutlineRow[] {
    const folded = this.#folds.value;
    const kept = this.#matchesWithAncestors();
    const shown = (nodes: SceneNode[]) => (kept ? nodes.filter((node) => kept.has(node)) : nodes);
    const rows: OutlineRow[] = [];
    const stack: OutlineRow[] = [];
    const queue = (nodes: SceneNode[], level: number) => {
      for (let i = nodes.length; i > 0; i--)
        stack.push({ node: nodes[i - 1], level, position: i, siblings: nodes.length, expanded: undefined });
    };
    queue(shown(this.#top()), 1);
    for (let row = stack.pop(); row; row = stack.pop()) {
      const children = shown(row.node.objects);
      if (children.length > 0) row.expanded = !folded.has(row.node);
      if (row.expanded) queue(children, row.level + 1);
      rows.push(row);
    }
    return rows;
  }
}
