import { type Signal, useSignal } from '@preact/signals';
import { Axis3d, Columns2, Compass, Focus, Grid3x3, Lightbulb, Magnet, PictureInPicture2 } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { t } from '../language.js';
import type { LiveScene } from '../model/live-scene.js';
import type { Mode } from '../model/modes.js';
import { Switch, Tool } from '../ui/controls.js';
import { Menu, type MenuItem } from '../ui/menu.js';
import * as settings from './settings.js';
import { lookFrom } from './viewpoints.js';

const sides = {
  Front: [0, 0, 1],
  Back: [0, 0, -1],
  Right: [1, 0, 0],
  Left: [-1, 0, 0],
  Top: [0, 1, 0],
  Bottom: [0, -1, 0],
};
const stepLabels = { translate: 'Snap distance', rotate: 'Snap angle', scale: 'Snap scale' };
const stepUnits = { translate: '', rotate: '°', scale: '×' };

function Setting({
  label,
  setting,
  icon,
}: {
  label: string;
  setting: Signal<boolean>;
  icon: ComponentChildren;
}): JSX.Element {
  return <Switch label={label} icon={icon} checked={setting.value} onChange={(checked) => (setting.value = checked)} />;
}

const isStep = (value: number): boolean => value >= 1e-6 && value <= 1e6;
const numberIn = (text: string): number => Number(text.replace(',', '.'));

/** Takes effect as it is typed. An invalid step is marked, and the last valid one stays. */
function StepField({ mode }: { mode: Exclude<Mode, 'navigate'> }): JSX.Element {
  const step = settings.snapSteps[mode];
  const label = t(stepLabels[mode]);
  const draft = useSignal<string | undefined>(undefined);
  const isWrong = draft.value !== undefined && !isStep(numberIn(draft.value));
  return (
    <span class="snap-step">
      <input
        type="text"
        inputMode="decimal"
        autoComplete="off"
        aria-label={label}
        aria-invalid={isWrong}
        title={
          isWrong ? t('A step is a number above 0') : t('{label}. Holding Ctrl turns snapping on or off', { label })
        }
        value={draft.value ?? String(step.value)}
        onInput={({ currentTarget: { value } }) => {
          draft.value = value;
          if (isStep(numberIn(value))) step.value = numberIn(value);
        }}
        onBlur={() => (draft.value = undefined)}
      />
      <span>{stepUnits[mode]}</span>
    </span>
  );
}

function viewpointsOf(live: LiveScene | undefined): (MenuItem | 'line')[] {
  const disabled = !live;
  return [
    { label: t("The scene's camera"), disabled, run: () => live && lookThroughCamera(live) },
    'line',
    ...Object.entries(sides).map(([label, side]) => ({
      label: t(label),
      disabled,
      run: () => live && lookFrom(live, side),
    })),
  ];
}

function lookThroughCamera(live: LiveScene): void {
  if (live.scene.activeCamera) live.followCamera();
  else live.editError.value = t('The scene has no camera. Add one to look through it.');
}

interface ViewportToolbarProps {
  live: LiveScene | undefined;
  mode: Mode;
  onFrame(): void;
}

export function ViewportToolbar({ live, mode, onFrame }: ViewportToolbarProps): JSX.Element {
  const snapped = mode === 'navigate' ? 'translate' : mode;
  return (
    <div class="viewport-toolbar">
      <div>
        <Tool label={t('Frame the selection')} shortcut="f" icon={<Focus />} disabled={!live} onClick={onFrame} />
        <Menu label={t('Look from')} items={viewpointsOf(live)} />
      </div>
      <div>
        <Setting label={t('Local axes')} setting={settings.usesLocalAxes} icon={<Axis3d />} />
        <Setting label={t('Snap')} setting={settings.snaps} icon={<Magnet />} />
        <StepField key={snapped} mode={snapped} />
      </div>
      <div>
        <Setting label={t('Grid and axes')} setting={settings.showsGrid} icon={<Grid3x3 />} />
        <Setting label={t('Markers')} setting={settings.showsMarkers} icon={<Lightbulb />} />
        <Setting label={t('Compass')} setting={settings.showsCompass} icon={<Compass />} />
        <Setting label={t('Second view')} setting={settings.showsFixedView} icon={<PictureInPicture2 />} />
      </div>
    </div>
  );
}

export function SplitSwitch(): JSX.Element {
  return <Setting label={t('Split view')} setting={settings.splitsViews} icon={<Columns2 />} />;
}
