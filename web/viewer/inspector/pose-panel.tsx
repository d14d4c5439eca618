import { Joint, type SceneNode } from 'fwgl';
import type { JSX } from 'preact';
import { t } from '../language.js';
import type { LiveScene } from '../model/live-scene.js';
import { useRevision } from '../model/revision.js';
import { Section } from '../ui/controls.js';
import { formatShort, Row, Slider } from './fields.js';

function nameOfAxis(axis: number[]): string {
  const along = axis.flatMap((part, i) => (part === 0 ? [] : [`${part < 0 ? '−' : ''}${'xyz'[i]}`]));
  return along.length === 1 ? along[0] : axis.map((part) => formatShort(part, 2)).join(' ');
}

export function JointPanel({ live, node }: { live: LiveScene; node: SceneNode }): JSX.Element | null {
  useRevision(live);
  if (!(node instanceof Joint)) return null;
  return (
    <Section title={t('Joint')}>
      {node.dofs.map(({ axis, min, max }, i) => (
        <Row key={i} title={t('About {axis}', { axis: nameOfAxis(axis) })}>
          <Slider
            label={t('Joint angle {number}', { number: i + 1 })}
            min={Math.ceil(min)}
            max={Math.floor(max)}
            step={5}
            value={node.angles[i]}
            set={(angle, gesture) =>
              live.edit(() => Object.assign(node, { angles: node.angles.with(i, angle) }), gesture)
            }
          />
        </Row>
      ))}
      <button type="button" class="whole" onClick={() => live.edit(() => node.toRest())}>
        {t('To rest')}
      </button>
    </Section>
  );
}

export function MorphPanel({ live, node }: { live: LiveScene; node: SceneNode }): JSX.Element | null {
  useRevision(live);
  const morphs = Object.entries(node.morphs);
  if (morphs.length === 0) return null;
  return (
    <Section title={t('Morphs')}>
      {morphs.map(([name, weight]) => (
        <Row key={name} title={name}>
          <Slider
            label={t('Morph {name}', { name })}
            min={0}
            max={1}
            step={0.05}
            value={weight}
            set={(wanted, gesture) => live.edit(() => node.setMorph(name, wanted), gesture)}
          />
        </Row>
      ))}
    </Section>
  );
}
