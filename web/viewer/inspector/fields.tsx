import { Color } from 'fwgl';
import type { ComponentChildren, JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { t } from '../language.js';

export function formatShort(value: number, figures: number): string {
  return String(Math.abs(value) < 1e-6 ? 0 : Number(value.toPrecision(figures)));
}

/** Tells a field from others of the same title, for screen readers. */
export function fieldLabel(owner: string, title: string): string {
  return t('{owner} {property}', { owner, property: title.toLowerCase() });
}

/** A model's numbers are 32-bit floats, whose .24 would be saved as 0.23999999463558197. */
function shortest(value: number): number {
  return Math.fround(value) === value ? Number(value.toPrecision(7)) : value;
}

/** A number that could have been typed is shown whole. One that was worked out is cut to fit its field. */
function shownAs(value: number): string {
  if (Number(value.toPrecision(7)) === value) return String(value);
  return formatShort(value, Math.abs(value) < 1 ? 3 : Math.abs(value) < 100 ? 4 : 7);
}

/** A decimal comma is taken as a point. NaN for what is not a number. */
function parse(text: string): number {
  return text.trim() === '' ? Number.NaN : Number(text.replace(',', '.').replace('−', '-'));
}

/** Returns whether the value was accepted. Values with the same gesture are one step to undo. */
export type Setter<T> = (value: T, gesture?: object) => boolean;

/** A gesture is all that is typed or dragged in a field until `end` is called. */
function useGesture(): { now(): object; end(): void } {
  const gesture = useRef({});
  return {
    now: () => gesture.current,
    end() {
      gesture.current = {};
    },
  };
}

interface FieldProps<T> {
  label: string;
  value: T;
  set: Setter<T>;
}

interface TextProps extends FieldProps<string> {
  class?: string;
  isNumber?: boolean;
  /** Called for the up and down keys, with 1 or -1. */
  nudge?(sign: number, gesture: object): void;
}

/** Takes effect as it is typed, and leaves half-typed text such as "-" alone. */
export function TextField({ label, value, set, isNumber, nudge, class: className }: TextProps): JSX.Element {
  const [draft, setDraft] = useState<{ text: string; taken: boolean }>();
  const gesture = useGesture();
  return (
    <input
      type="text"
      class={className}
      inputMode={isNumber ? 'decimal' : undefined}
      autoComplete="off"
      spellcheck={false}
      aria-label={label}
      aria-invalid={draft?.taken === false}
      value={draft?.text ?? value}
      onFocus={({ currentTarget }) => isNumber && currentTarget.select()}
      onInput={({ currentTarget: { value: text } }) => setDraft({ text, taken: set(text, gesture.now()) })}
      onBlur={() => {
        setDraft(undefined);
        gesture.end();
      }}
      onKeyDown={(event) => {
        if (!nudge || (event.key !== 'ArrowUp' && event.key !== 'ArrowDown')) return;
        event.preventDefault();
        setDraft(undefined);
        nudge((event.key === 'ArrowUp' ? 1 : -1) * (event.shiftKey ? 0.1 : 1), gesture.now());
      }}
    />
  );
}

interface NumberProps extends FieldProps<number> {
  step: number;
  class?: string;
}

export function NumberField({ value, step, set, ...rest }: NumberProps): JSX.Element {
  return (
    <TextField
      {...rest}
      isNumber
      value={shownAs(value)}
      set={(text, gesture) => Number.isFinite(parse(text)) && set(parse(text), gesture)}
      nudge={(sign, gesture) => set(Number((value + sign * step).toPrecision(12)), gesture)}
    />
  );
}

interface SliderProps extends NumberProps {
  min: number;
  max: number;
}

/** With a field beside it, for an exact value. */
export function Slider({ min, max, ...field }: SliderProps): JSX.Element {
  const gesture = useGesture();
  return (
    <>
      <input
        type="range"
        class="double"
        aria-label={t('{field} slider', { field: field.label })}
        min={min}
        max={max}
        step={max - min > 20 ? 1 : 0.01}
        value={field.value}
        onInput={({ currentTarget }) => field.set(currentTarget.valueAsNumber, gesture.now())}
        onPointerDown={gesture.end}
        onBlur={gesture.end}
      />
      <NumberField {...field} />
    </>
  );
}

interface VectorProps extends FieldProps<number[]> {
  parts?: string[];
  step?: number;
}

/** Numbers past its parts, such as a colour's alpha, are kept. */
export function VectorFields({ label, value, set, parts = ['x', 'y', 'z'], step = 0.1 }: VectorProps): JSX.Element {
  return (
    <>
      {parts.map((part, i) => (
        <NumberField
          key={part}
          class={`part-${i}`}
          label={`${label} ${part}`}
          value={value[i]}
          step={step}
          set={(number, gesture) => set(value.map(shortest).with(i, number), gesture)}
        />
      ))}
    </>
  );
}

export function ColorPicker({ label, value, set }: FieldProps<number[]>): JSX.Element {
  const gesture = useGesture();
  const partsOf = (hex: string) => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16) / 255);
  return (
    <input
      type="color"
      aria-label={t('Pick {field}', { field: label.toLowerCase() })}
      value={new Color(value.slice(0, 3)).toString()}
      onInput={({ currentTarget }) => set([...partsOf(currentTarget.value), ...value.slice(3)], gesture.now())}
      onClick={gesture.end}
    />
  );
}

interface ChoiceProps extends Omit<FieldProps<string>, 'set'> {
  choices: { name: string; value: string }[];
  set(value: string): void;
  class?: string;
}

export function Choice({ label, value, choices, set, class: className }: ChoiceProps): JSX.Element {
  const byPointer = useRef(false);
  return (
    <select
      aria-label={label}
      class={className}
      value={value}
      onPointerDown={() => {
        byPointer.current = true;
      }}
      onKeyDown={() => {
        byPointer.current = false;
      }}
      onChange={({ currentTarget }) => {
        set(currentTarget.value);
        // Blurring hands the keyboard back to the scene, but must not interrupt someone who is choosing with it.
        if (byPointer.current) currentTarget.blur();
      }}
    >
      {choices.map((choice) => (
        <option key={choice.value} value={choice.value}>
          {choice.name}
        </option>
      ))}
    </select>
  );
}

interface RowProps {
  title: string;
  /** Small controls at the end of the title. */
  beside?: ComponentChildren;
  children?: ComponentChildren;
}

export function Row({ title, beside, children }: RowProps): JSX.Element {
  return (
    <div class="row">
      <span>
        {title}
        {beside}
      </span>
      {children}
    </div>
  );
}
