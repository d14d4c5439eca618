import type { JSX } from 'preact';
import { t } from '../../language.js';
import type { Stage } from '../../model/live-scene.js';
import { useRevision } from '../../model/revision.js';
import { Section, Switch } from '../../ui/controls.js';
import { Lens } from '../lens.js';
import { drawnDepth } from '../overlays/frustum.js';
import { firstView, showsFrustum } from '../settings.js';
import { formatNumber } from './format.js';

interface SliderProps {
  label: string;
  value: number;
  min: number;
  max: number;
  step: number;
  unit?: string;
  set(value: number): void;
}

function Slider({ label, value, unit = '', set, ...range }: SliderProps): JSX.Element {
  const text = formatNumber(value) + unit;
  return (
    <div class="lens-slider">
      <span>{label}</span>
      <input
        type="range"
        aria-label={label}
        aria-valuetext={text}
        {...range}
        value={value}
        onInput={({ currentTarget }) => set(currentTarget.valueAsNumber)}
      />
      <span>{text}</span>
    </div>
  );
}

/** The first view's lens. These change how the scene is looked at, and nothing in its file. */
export function FrustumSection({ stage }: { stage: Stage }): JSX.Element | null {
  useRevision(stage);
  const { camera, extent } = stage;
  if (camera.disposed) return null;
  const lens = new Lens(camera, firstView.value.aspect);
  const depth = drawnDepth(lens, extent);
  const distance = Math.max(lens.depthOf(extent.center), extent.radius / 10);
  const step = 10 ** Math.floor(Math.log10(extent.radius / 20));
  const lengths = { min: step, max: Math.ceil((distance + extent.radius * 2) / step) * step, step };
  const change = (values: object) => {
    stage.viewMoved();
    stage.look(() => Object.assign(camera, values));
  };
  // The middle of the scene keeps its size in the picture.
  const switchProjection = (isOrthographic: boolean) =>
    change(
      isOrthographic
        ? { projection: 'orthographic', viewHeight: 2 * distance * Math.tan((camera.fovY * Math.PI) / 360) }
        : { projection: 'perspective' },
    );
  return (
    <Section title={t('Frustum')} note={t('what the first view can see')}>
      <div class="explained">
        <Switch
          label={t('Show frustum')}
          checked={showsFrustum.value}
          onChange={(isOn) => (showsFrustum.value = isOn)}
        />
        <span>{t('in the second view')}</span>
      </div>
      <div class="explained">
        <Switch label={t('Orthographic')} checked={lens.orthographic} onChange={switchProjection} />
        <span>{t('far things stay as large')}</span>
      </div>
      {lens.orthographic ? (
        <Slider
          label={t('View height')}
          value={camera.viewHeight}
          {...lengths}
          set={(viewHeight) => change({ viewHeight })}
        />
      ) : (
        <Slider
          label={t('Field of view')}
          unit="°"
          value={camera.fovY}
          min={5}
          max={140}
          step={1}
          set={(fovY) => change({ fovY })}
        />
      )}
      <Slider
        label={t('Near plane')}
        value={lens.near}
        {...lengths}
        set={(near) => change({ nearPlaneDistance: Math.min(near, lens.far * 0.99) })}
      />
      <Slider
        label={t('Far plane')}
        value={lens.far}
        {...lengths}
        set={(far) => change({ farPlaneDistance: Math.max(far, lens.near * 1.01) })}
      />
      {showsFrustum.value && depth < lens.far && (
        <p class="note">
          {t('The far plane is {far} away, so the drawing stops short, at the dashed line {depth} away.', {
            far: formatNumber(lens.far),
            depth: formatNumber(depth, 1),
          })}
        </p>
      )}
      <button
        type="button"
        disabled={stage.followsCamera || !stage.scene.activeCamera}
        onClick={() => stage.followCamera()}
      >
        {t('Reset the first view')}
      </button>
    </Section>
  );
}
