import { computed, type ReadonlySignal, signal } from '@preact/signals';
import { Model, type Scene, type SceneNode } from 'fwgl';

export interface Row {
  node: SceneNode;
  /** From 1, as are positions among siblings. */
  level: number;
  position: number;
  siblings: number;
  /** Undefined for a node with no children. */
  expanded: boolean | undefined;
}

/** The name of its class, as a scene file would have it. */
export function kindOf(node: SceneNode): string {
  const name = node.constructor.name.toLowerCase();
  return name === 'scenenode' ? 'group' : name;
}

export function labelOf(node: SceneNode): string {
  return node.id || (node instanceof Model && node.source.replace(/.*[/\\]/, '')) || kindOf(node);
}

/** The scene's graph as its author sees it: without the viewer's own nodes, and with branches that fold. */
export class Outline {
  readonly rows: ReadonlySignal<Row[]> = computed(() => this.#list());
  readonly #scene: Scene;
  readonly #viewersOwn: SceneNode[];
  readonly #folded = signal(new Set<SceneNode>());

  constructor(scene: Scene, viewersOwn: SceneNode[]) {
    this.#scene = scene;
    this.#viewersOwn = viewersOwn;
  }

  /** Null stands for the scene. */
  childrenOf(parent: SceneNode | null): SceneNode[] {
    return parent ? parent.objects : this.#scene.objects.filter((node) => !this.#viewersOwn.includes(node));
  }

  /** Its position among its siblings, after those of its ancestors. */
  pathOf(node: SceneNode): number[] {
    const path: number[] = [];
    for (let at: SceneNode | null = node; at; at = at.parentNode) path.push(this.childrenOf(at.parentNode).indexOf(at));
    return path.reverse();
  }

  nodeAt(path: number[]): SceneNode | undefined {
    let node: SceneNode | null = null;
    for (const index of path) {
      node = this.childrenOf(node)[index];
      if (!node) break;
    }
    return node ?? undefined;
  }

  toggle(node: SceneNode): void {
    const folded = new Set(this.#folded.value);
    if (!folded.delete(node)) folded.add(node);
    this.#folded.value = folded;
  }

  reveal(node: SceneNode): void {
    for (let at = node.parentNode; at; at = at.parentNode) if (this.#folded.value.has(at)) this.toggle(at);
  }

  #list(): Row[] {
    const folded = this.#folded.value;
    const rows: Row[] = [];
    const waiting: Row[] = [];
    const queue = (nodes: SceneNode[], level: number) => {
      for (let i = nodes.length; i > 0; i--)
        waiting.push({ node: nodes[i - 1], level, position: i, siblings: nodes.length, expanded: undefined });
    };
    queue(this.childrenOf(null), 1);
    for (let row = waiting.pop(); row; row = waiting.pop()) {
      const children = row.node.objects;
      if (children.length > 0) row.expanded = !folded.has(row.node);
      if (row.expanded) queue(children, row.level + 1);
      rows.push(row);
    }
    return rows;
  }
}
