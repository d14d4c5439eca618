// What the types of fwgl/react accept and refuse. tests/lib/types.test.js compiles this, and nothing runs it.
import type * as fwgl from 'fwgl';
import { Cube, Light, Model, OrbitControls, Pin, Points, Scene, Sphere } from 'fwgl/react';
import { useRef } from 'react';

export function Right() {
  const cube = useRef<fwgl.Cube>(null);
  return (
    <Scene environment="studio" contactShadow={0.6} style={{ height: 400 }}>
      <Cube ref={cube} size={2} material={{ roughness: 0.2 }} onClick={({ hit }) => hit.object.id} />
      <Sphere radius={1} outline="gold" texture="moon.png" />
      <Model src="lamp.glb" variant="Oak" materials={{ Shade: { tint: 'teal' } }}>
        <Pin offset={[0, 1, 0]} className="tip">
          Shade
        </Pin>
      </Model>
      <OrbitControls autoRotate={20} />
    </Scene>
  );
}

export function Wrong() {
  const light = useRef<fwgl.Light>(null);
  return [
    // @ts-expect-error: a sphere's option
    <Cube key={0} radius={1} />,
    // @ts-expect-error: too few numbers
    <Cube key={1} position={[1, 2]} />,
    // @ts-expect-error: the ref of another class
    <Cube key={2} ref={light} />,
    // @ts-expect-error: no such type
    <Light key={3} type="ambient" />,
    // @ts-expect-error: no positions
    <Points key={4} />,
    // @ts-expect-error: no such option of a material
    <Model key={5} src="lamp.glb" materials={{ Shade: { metalness: 1 } }} />,
  ];
}
