import type { SceneNode } from 'fwgl';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import * as mat from '../../../lib/math/mat.js';
import type { Mat4 } from '../../../lib/math/types.js';
import { t } from '../../language.js';
import type { LiveScene } from '../../model/live-scene.js';
import { Section } from '../../ui/controls.js';
import { TextbookMatrix } from './textbook-matrix.js';
import { useSelected } from './use-selected.js';

/** A number that is written to the file and read again may differ in its last places. */
const differs = (a: number, b: number) => Math.abs(a - b) > 1e-5 * Math.max(1, Math.abs(a));

/** Which cells of each matrix the latest change touched. They stay marked until the next. */
function useChanges(live: LiveScene, node: SceneNode, matrices: Mat4[]): boolean[][] {
  const latest = useRef<{ live: LiveScene; node: SceneNode; id: string; matrices: Mat4[]; changed: boolean[][] }>(null);
  const before = latest.current;
  // After an undo, the same node is a new object in a new scene.
  const isSameNode = before && (before.live === live ? before.node === node : before.id === node.id);
  let changed: boolean[][] = [];
  if (isSameNode) {
    changed = matrices.map((matrix, i) => matrix.map((value, at) => differs(value, before.matrices[i][at])));
    if (!changed.flat().includes(true)) changed = before.changed;
  }
  latest.current = { live, node, id: node.id, matrices, changed };
  return changed;
}

function Product({ live, node, matrices }: { live: LiveScene; node: SceneNode; matrices: Mat4[] }): JSX.Element {
  const changed = useChanges(live, node, matrices);
  const parent = node.parentNode;
  const factors = [
    {
      sign: '',
      name: t('Parent'),
      meaning: parent ? t('{parent} in the world', { parent: parent.id || t('its parent') }) : t('the scene itself'),
    },
    { sign: '×', name: t('Local'), meaning: t('this node in its parent') },
    { sign: '=', name: t('World'), meaning: t('this node in the world') },
  ];
  return (
    <>
      {factors.map((factor, i) => (
        <TextbookMatrix key={factor.name} {...factor} matrix={matrices[i]} changed={changed[i]} />
      ))}
      <p class="note">{t('The columns are the x, y and z axes, and the position. Boxed numbers have just changed.')}</p>
    </>
  );
}

export function MatricesSection({ live }: { live: LiveScene }): JSX.Element {
  const node = useSelected(live);
  return (
    <Section title={t('Parent × local = world')} note={node?.id}>
      {node ? (
        <Product
          live={live}
          node={node}
          matrices={[node.parentNode?.worldMatrix ?? mat.identity, node.matrix, node.worldMatrix]}
        />
      ) : (
        <p class="note">{t('Select a node to see its matrices.')}</p>
      )}
    </Section>
  );
}
