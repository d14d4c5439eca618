import type { JSX } from 'preact';
import { type Mode, modes } from '../model/modes.js';
import type { Viewer } from '../model/viewer.js';

export function Toolbar({ viewer }: { viewer: Viewer }): JSX.Element {
  const address = viewer.address.value;
  const clock = viewer.stage.value?.clock;
  const listed = viewer.scenes.value;
  const scenes =
    !address || listed.some(({ url }) => url === address) ? listed : [{ name: address, url: address }, ...listed];
  return (
    <header>
      <h1>
        FWGL <span>viewer</span>
      </h1>
      <select
        aria-label="Scene"
        value={address}
        onChange={({ currentTarget }) => {
          viewer.choose(currentTarget.value);
          currentTarget.blur();
        }}
      >
        {scenes.map(({ name, url }) => (
          <option key={url} value={url}>
            {name}
          </option>
        ))}
      </select>
      <fieldset class="modes" aria-label="Mode">
        {(Object.keys(modes) as Mode[]).map((mode) => (
          <button
            key={mode}
            type="button"
            aria-pressed={viewer.mode.value === mode}
            aria-keyshortcuts={modes[mode].key}
            onClick={() => {
              viewer.mode.value = mode;
            }}
          >
            <u>{modes[mode].key}</u>
            {modes[mode].label.slice(1)}
          </button>
        ))}
      </fieldset>
      {clock?.isRunning.value !== undefined && (
        <button type="button" onClick={() => clock.run(!clock.isRunning.value)}>
          {clock.isRunning.value ? 'Pause' : 'Play'}
        </button>
      )}
      <p class="hint" role="status">
        {viewer.loading.value ? 'Loading…' : modes[viewer.mode.value].hint}
      </p>
      <a href="examples/">Examples</a>
    </header>
  );
}
