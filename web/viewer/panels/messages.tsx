import type { JSX } from 'preact';
import type { Viewer } from '../model/viewer.js';

export function Messages({ viewer }: { viewer: Viewer }): JSX.Element {
  const live = viewer.live.value;
  const errors = [viewer.failure.value, viewer.editor.value?.problem.value, live?.editError.value].filter(Boolean);
  return (
    <div class="messages" aria-live="polite">
      {errors.map((text) => (
        <p key={text} class="error" role="alert">
          {text}
        </p>
      ))}
      {live?.warnings.value.map((text) => (
        <p key={text} class="warning">
          {text}
        </p>
      ))}
    </div>
  );
}
