import type { JSX } from 'preact';
import { toRadians } from '../../../lib/math/scalar.js';
import { powerOfTenBelow } from '../../../shared/rounding.js';
import { t } from '../../language.js';
import type { LiveScene } from '../../model/live-scene.js';
import { Projector } from '../../model/projector.js';
import { useRevision } from '../../model/revision.js';
import { Section, Switch } from '../../ui/controls.js';
import { drawnDepth } from '../overlays/frustum.js';
import { firstView, showsFrustum } from '../settings.js';
import { formatNumber } from './format.js';

interface RangeSliderProps {
  label: string;
  value: number;
  min: number;
  max: number;
  step: number;
  unit?: string;
  set(value: number): void;
}

function RangeSlider({ label, value, unit = '', set, ...range }: RangeSliderProps): JSX.Element {
  const text = formatNumber(value) + unit;
  return (
    <div class="range-slider">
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

/** The editable view's projection. These change how the scene is looked at, and nothing in its file. */
export function FrustumSection({ live }: { live: LiveScene }): JSX.Element | null {
  useRevision(live);
  const { camera, extent } = live;
  if (camera.disposed) return null;
  const projector = new Projector(camera, firstView.value.aspect, 1);
  const depth = drawnDepth(projector, extent);
  const distance = Math.max(projector.depthOf(extent.center), extent.radius / 10);
  const step = powerOfTenBelow(extent.radius / 20);
  const lengths = { min: step, max: Math.ceil((distance + extent.radius * 2) / step) * step, step };
  const change = (values: object) => {
    live.viewMoved();
    live.updateView(() => Object.assign(camera, values));
  };
  // The middle of the scene keeps its size in the picture.
  const switchProjection = (isOrthographic: boolean) =>
    change(
      isOrthographic
        ? { projection: 'orthographic', viewHeight: 2 * distance * Math.tan(toRadians(camera.fovY / 2)) }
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
        <Switch label={t('Orthographic')} checked={projector.isOrthographic} onChange={switchProjection} />
        <span>{t('far things stay as large')}</span>
      </div>
      {projector.isOrthographic ? (
        <RangeSlider
          label={t('View height')}
          value={camera.viewHeight}
          {...lengths}
          set={(viewHeight) => change({ viewHeight })}
        />
      ) : (
        <RangeSlider
          label={t('Field of view')}
          unit="°"
          value={camera.fovY}
          min={5}
          max={140}
          step={1}
          set={(fovY) => change({ fovY })}
        />
      )}
      <RangeSlider
        label={t('Near plane')}
        value={projector.near}
        {...lengths}
        set={(near) => change({ nearPlaneDistance: Math.min(near, projector.far * 0.99) })}
      />
      <RangeSlider
        label={t('Far plane')}
        value={projector.far}
        {...lengths}
        set={(far) => change({ farPlaneDistance: Math.max(far, projector.near * 1.01) })}
      />
      {showsFrustum.value && depth < projector.far && (
        <p class="note">
          {t('The far plane is {far} away, so the drawing stops short, at the dashed line {depth} away.', {
            far: formatNumber(projector.far),
            depth: formatNumber(depth, 1),
          })}
        </p>
      )}
      <button
        type="button"
        disabled={live.followsCamera || !live.scene.activeCamera}
        onClick={() => live.followCamera()}
      >
        {t('Reset the first view')}
      </button>
    </Section>
  );
}
