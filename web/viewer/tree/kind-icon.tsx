import {
  Bone,
  Box,
  Cone,
  Cylinder,
  Folder,
  Globe,
  Grip,
  Image,
  Lightbulb,
  type LucideIcon,
  Package,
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
