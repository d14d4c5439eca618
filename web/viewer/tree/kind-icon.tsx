import {
  Amphora,
  Axis3d,
  Bone,
  Box,
  Cable,
  Cone,
  Cylinder,
  Folder,
  Globe,
  Grid3x3,
  Grip,
  Image,
  Lightbulb,
  type LucideIcon,
  MoveUpRight,
  Package,
  Pentagon,
  Pill,
  Pyramid,
  Shapes,
  Spline,
  Spotlight,
  Square,
  Sun,
  Sunrise,
  Torus,
  Type,
  Video,
  View,
  Waves,
} from 'lucide-preact';
import type { JSX } from 'preact';

const icons: Record<string, LucideIcon | undefined> = {
  group: Folder,
  cube: Box,
  sphere: Globe,
  plane: Square,
  cylinder: Cylinder,
  cone: Cone,
  torus: Torus,
  capsule: Pill,
  tube: Cable,
  extrusion: Pentagon,
  lathe: Amphora,
  arrow: MoveUpRight,
  axes: Axis3d,
  grid: Grid3x3,
  frustum: View,
  mesh: Pyramid,
  lines: Spline,
  points: Grip,
  label: Type,
  sprite: Image,
  joint: Bone,
  wave: Waves,
  model: Package,
  camera: Video,
  'point light': Lightbulb,
  'directional light': Sun,
  'spot light': Spotlight,
  'hemisphere light': Sunrise,
};

function familyOf(kind: string): string {
  if (kind.endsWith('light')) return 'light';
  if (kind === 'group' || kind === 'joint') return 'branch';
  return kind === 'camera' ? kind : 'shape';
}

export function KindIcon({ kind }: { kind: string }): JSX.Element {
  const Icon = icons[kind] ?? Shapes;
  return <Icon class={`kind-icon kind-${familyOf(kind)}`} aria-hidden="true" />;
}
