import type { SceneNode } from 'fwgl';
import { componentsOn, type Owner, subtreeOf } from '../systems/index.js';
import type { Body } from './body.js';

/** Finds bodies by the ids of their nodes. It reads each subtree once, so it is good only while the graph stays as it is. */
export class BodyFinder {
  readonly #indices = new Map<Owner, Map<string, Body[]>>();

  /** The nearest in the graph, so that each copy of a door finds its own frame. */
  nearest(from: SceneNode, id: string): Body | null {
    for (let top: Owner | null = from; top; top = top._parent as Owner | null) {
      const candidates = this.#indexOf(top).get(id);
      const body = candidates?.find(({ node }) => node !== from);
      if (body) return body;
    }
    return null;
  }

  #indexOf(top: Owner): Map<string, Body[]> {
    let index = this.#indices.get(top);
    if (index) return index;
    index = new Map();
    for (const node of subtreeOf(top)) {
      const body = componentsOn(node).find((each): each is Body => each.elementName === 'body');
      if (!body) continue;
      const { id } = body.node;
      if (!index.get(id)?.push(body)) index.set(id, [body]);
    }
    this.#indices.set(top, index);
    return index;
  }
}
