import { type ClipPlane, type Color, type Point4D, SceneNode } from 'fwgl';
import type { JSX } from 'preact';
import { t, titleOf } from '../language.js';
import type { LiveScene } from '../model/live-scene.js';
import { useRevision } from '../model/revision.js';
import {
  Choice,
  ColorPicker,
  fieldLabel,
  NumberField,
  Row,
  type Setter,
  Slider,
  TextField,
  VectorFields,
} from './fields.js';
import type { Owner, Property } from './properties.js';

/** What an optional property starts from when it is switched on. */
const initialValues: Record<string, unknown> = {
  color: [0.5, 0.5, 0.5],
  triple: [0, 0, 0],
  pair: [1, 1],
  text: '',
  flag: true,
  range: 10,
};

interface EditorProps {
  property: Property;
  label: string;
  value: unknown;
  set: Setter<unknown>;
}

function numbersOf(value: unknown, { type }: Property): number[] {
  if (Array.isArray(value)) return value;
  if (type === 'color') return [...(value as Color).toArray(), (value as Color).a];
  return (value as Point4D).toArray().slice(0, type === 'pair' ? 2 : 3);
}

/** As a scene file has it: a node by its id, points with commas between them, and lists of points with semicolons. */
function textOf(value: unknown): string {
  if (value instanceof SceneNode) return value.id;
  if (!Array.isArray(value)) return String(value ?? '');
  if (!Array.isArray(value[0])) return value.join(' ');
  return value.map(textOf).join(Array.isArray(value[0][0]) ? '; ' : ', ');
}

function NumberEditor({ property: { type, min, max }, label, value, set }: EditorProps): JSX.Element {
  const field = { label, value: value as number, set };
  if (type === 'number' && min !== undefined && max !== undefined && max <= 360)
    return <Slider {...field} min={min} max={max} step={max > 20 ? 1 : 0.05} />;
  return <NumberField {...field} step={type === 'whole' || field.value >= 20 ? 1 : 0.1} />;
}

function ValueEditor(props: EditorProps): JSX.Element {
  const { property, label, value, set } = props;
  switch (property.type) {
    case 'flag':
      return <input type="checkbox" aria-label={label} checked={value === true} onChange={() => set(value !== true)} />;
    case 'choice': {
      const choices = (property.choices ?? []).map((name) => ({ name, value: name }));
      return <Choice class="triple" label={label} value={String(value)} choices={choices} set={set} />;
    }
    case 'text': {
      const text = property.name === 'data' ? JSON.stringify(value) : textOf(value);
      return <TextField class="triple" label={label} value={text} set={set} />;
    }
    case 'words':
    case 'numbers':
      return <TextField class="triple" label={label} value={(value as unknown[]).join(' ')} set={set} />;
    case 'planes': {
      const planes = (value as ClipPlane[]).map(({ point, normal }) => [...point, ...normal].join(' '));
      return <TextField class="triple" label={label} value={planes.join('; ')} set={set} />;
    }
    case 'color':
    case 'pair':
    case 'triple': {
      const parts = { color: [t('red'), t('green'), t('blue')], pair: ['x', 'y'], triple: undefined }[property.type];
      const step = property.name === 'rotation' ? 5 : property.type === 'color' ? 0.05 : 0.1;
      return <VectorFields label={label} parts={parts} step={step} value={numbersOf(value, property)} set={set} />;
    }
    default:
      return <NumberEditor {...props} />;
  }
}

interface PropertyFieldsProps {
  live: LiveScene;
  owner: object;
  /** Tells these fields from others of the same names, for screen readers. */
  ownerName: string;
  properties: Property[];
}

function PropertyField({
  live,
  owner,
  ownerName,
  property,
}: PropertyFieldsProps & { property: Property }): JSX.Element {
  useRevision(live);
  const title = titleOf(property.attribute);
  const label = fieldLabel(ownerName, title);
  const value = (owner as Owner)[property.name];
  const set: Setter<unknown> = (wanted, gesture) =>
    live.edit(() => Object.assign(owner, { [property.name]: wanted }), gesture);
  const first = initialValues[property.name] ?? initialValues[property.type] ?? property.choices?.[0] ?? 1;
  const isColor = property.type === 'color' && value !== null;
  const beside = (
    <span class="beside">
      {isColor && <ColorPicker label={label} value={numbersOf(value, property)} set={set} />}
      {property.optional && (
        <input
          type="checkbox"
          aria-label={t('Set {field}', { field: label.toLowerCase() })}
          checked={value !== null}
          onChange={() => set(value === null ? first : null)}
        />
      )}
    </span>
  );
  return (
    <>
      <Row title={title} beside={beside}>
        {value === null && property.optional ? (
          <span class="unset triple">{t('not set')}</span>
        ) : (
          <ValueEditor property={property} label={label} value={value} set={set} />
        )}
      </Row>
      {isColor && /^(color|background|tint)$/.test(property.name) && (
        <Row title={t('Alpha')}>
          <Slider
            label={`${label} ${t('Alpha').toLowerCase()}`}
            min={0}
            max={1}
            step={0.05}
            value={numbersOf(value, property)[3]}
            set={(alpha, gesture) => set(numbersOf(value, property).with(3, alpha), gesture)}
          />
        </Row>
      )}
    </>
  );
}

export function PropertyFields(props: PropertyFieldsProps): JSX.Element {
  return (
    <>
      {props.properties.map((property) => (
        <PropertyField key={property.name} {...props} property={property} />
      ))}
    </>
  );
}
