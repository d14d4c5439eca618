import type { Playback, Scene, SceneNode } from 'fwgl';
import { Pause, Play, SkipBack } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Choice } from '../inspector/fields.js';
import { t } from '../language.js';
import type { PanelProps } from '../model/editor.js';
import type { LiveScene } from '../model/live-scene.js';
import { useRevision } from '../model/revision.js';
import { Tool } from '../ui/controls.js';

const speeds = [0.1, 0.25, 0.5, 1, 2].map((speed) => ({ name: `${speed}×`, value: String(speed) }));

/** The nearest, from the selection upward, that has something to play. Failing that, the first in the scene. */
function animatedNodeOf(live: LiveScene): SceneNode | Scene | undefined {
  for (let node = live.selected.value ?? null; node && !node.disposed; node = node.parentNode)
    if (node.animations.length > 0 || node.playbacks.length > 0) return node;
  return live.animated.find((each) => !each.disposed && (each.animations.length > 0 || each.playbacks.length > 0));
}

/** Plays and scrubs clips and actions, and runs the simulation. None of it changes the document. */
export function Timeline({ live, editor }: PanelProps): JSX.Element | null {
  useRevision(live);
  const [chosen, setChosen] = useState('');
  const { clock } = live;
  const animatedNode = live.scene.disposed ? undefined : animatedNodeOf(live);
  const isRunning = clock.isRunning.value;
  const hasSimulated = live.hasSimulated.value;
  if (!animatedNode && isRunning === undefined) return null;

  const playbacks = animatedNode?.playbacks ?? [];
  const playback: Playback | undefined = playbacks.find(({ name }) => name === chosen) ?? playbacks[0];
  const names = new Set([...(animatedNode?.animations ?? []), ...playbacks].map(({ name }) => name));
  const choices = [{ name: t('No clip'), value: '' }, ...[...names].map((name) => ({ name, value: name }))];
  const play = (name: string) =>
    live.updateView(() => {
      setChosen(name);
      if (!name) for (const each of playbacks) each.stop();
      else if (!playbacks.some((each) => each.name === name)) animatedNode?.play(name);
      clock.run(true);
    });
  const seek = (time: number) => {
    clock.run(false);
    live.updateView(() => playback && Object.assign(playback, { time }));
  };
  const start = () =>
    playback || names.size === 0 || live.simulates || live.animated.some((each) => !each.disposed && each.controller)
      ? clock.run(true)
      : play([...names][0] ?? '');
  return (
    <section class="timeline" aria-label={t('Timeline')}>
      <div class="tools">
        <Tool
          label={t('To the start')}
          icon={<SkipBack />}
          disabled={!playback && !hasSimulated}
          onClick={() => (hasSimulated ? editor.reload() : seek(0))}
        />
        {isRunning ? (
          <Tool label={t('Pause')} icon={<Pause />} onClick={() => clock.run(false)} />
        ) : (
          <Tool label={t('Play')} icon={<Play />} onClick={start} />
        )}
      </div>
      {animatedNode && <Choice label={t('Clip')} value={playback?.name ?? ''} choices={choices} set={play} />}
      <input
        type="range"
        aria-label={t('Time')}
        disabled={!playback}
        max={playback?.duration ?? 1}
        step={0.01}
        value={playback?.time ?? 0}
        onInput={({ currentTarget }) => seek(currentTarget.valueAsNumber)}
      />
      {playback && (
        <span>
          {playback.time.toFixed(2)} / {playback.duration.toFixed(2)} s
        </span>
      )}
      <Choice
        label={t('Speed')}
        value={String(clock.speed.value)}
        choices={speeds}
        set={(speed) => {
          clock.speed.value = Number(speed);
        }}
      />
    </section>
  );
}
