import type { Color, Point4D } from 'fwgl';
import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Stage } from '../model/stage.js';

export function brief(value: number, figures: number): string {
  return String(Math.abs(value) < 1e-6 ? 0 : Number(value.toPrecision(figures)));
}

/** A decimal comma is taken as a point. NaN for what is not a number. */
function parse(text: string): number {
  return text.trim() === '' ? Number.NaN : Number(text.replace(',', '.').replace('−', '-'));
}

interface NumberProps {
  label: string;
  value: number;
  step: number;
  /** Says whether the value was taken. */
  set(value: number): boolean;
}

/** Takes effect as it is typed, and leaves half-typed text such as "-" alone. */
function NumberField({ label, value, step, set }: NumberProps): JSX.Element {
  const [draft, setDraft] = useState<{ text: string; taken: boolean }>();
  return (
    <input
      type="text"
      inputMode="decimal"
      autoComplete="off"
      aria-label={label}
      aria-invalid={draft?.taken === false}
      value={draft?.text ?? brief(value, 5)}
      onInput={({ currentTarget: { value: text } }) =>
        setDraft({ text, taken: Number.isFinite(parse(text)) && set(parse(text)) })
      }
      onBlur={() => setDraft(undefined)}
      onKeyDown={(event) => {
        if (event.key !== 'ArrowUp' && event.key !== 'ArrowDown') return;
        event.preventDefault();
        setDraft(undefined);
        set(Number((value + (event.key === 'ArrowUp' ? step : -step)).toPrecision(12)));
      }}
    />
  );
}

interface TripleProps {
  stage: Stage;
  /** Tells this row from others of the same name, for screen readers. */
  owner: string;
  name: string;
  parts?: string[];
  values: Point4D | Color | number[];
  step?: number;
  set(values: number[]): void;
  children?: ComponentChildren;
}

export function TripleField({
  stage,
  owner,
  name,
  parts = ['x', 'y', 'z'],
  values,
  step = 0.1,
  set,
  children,
}: TripleProps): JSX.Element {
  const numbers = [...values];
  return (
    <div class="row">
      <span>
        {name}
        {children}
      </span>
      {parts.map((part, i) => (
        <NumberField
          key={part}
          label={`${owner} ${name.toLowerCase()} ${part}`}
          value={numbers[i]}
          step={step}
          set={(value) => stage.edit(() => set(numbers.with(i, value)))}
        />
      ))}
    </div>
  );
}

interface ColorProps extends Pick<TripleProps, 'stage' | 'owner' | 'name'> {
  /** Live. */
  color: Color;
}

export function ColorField({ stage, owner, name, color }: ColorProps): JSX.Element {
  const set = ([r, g, b]: number[]) => Object.assign(color, { r, g, b });
  const pick = (hex: string) =>
    set([1, 3, 5].map((at) => Number((Number.parseInt(hex.slice(at, at + 2), 16) / 255).toFixed(3))));
  return (
    <TripleField
      stage={stage}
      owner={owner}
      name={name}
      parts={['red', 'green', 'blue']}
      values={color}
      step={0.05}
      set={set}
    >
      <input
        type="color"
        aria-label={`Pick ${owner.toLowerCase()} ${name.toLowerCase()}`}
        value={String(color).slice(0, 7)}
        onInput={({ currentTarget }) => stage.edit(() => pick(currentTarget.value))}
      />
    </TripleField>
  );
}

/** Draws a panel again after each change to the scene. */
export function useRevision(stage: Stage): number {
  return stage.revision.value;
}
