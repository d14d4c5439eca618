/** @jsxImportSource react */
import type { OrbitControls as Orbit, OrbitView } from 'fwgl';
import { Camera, Light, Model, OrbitControls, Pin, Scene } from 'fwgl/react';
import { StrictMode, Suspense, useRef, useState } from 'react';
import { createRoot } from 'react-dom/client';

type Part = 'Cushions' | 'Pillow' | 'Frame';

// The keys are the names of nodes in the model's file. The frame's woods are its material variants.
const swatches: Record<Part, Record<string, string>> = {
  Cushions: { Teal: '#1f6b66', Mustard: '#c8932b', Rust: '#9c4127', Navy: '#24375e', Oat: '#cbbda6' },
  Pillow: { Tan: '#b4703f', Cream: '#e8dcc4', Oxblood: '#642127', Black: '#2a2726' },
  Frame: { Oak: '#cda16c', Walnut: '#6b452b', Ebony: '#292523' },
};
const hotspots: Record<Part, { offset: [number, number, number]; view: OrbitView }> = {
  Cushions: { offset: [-0.12, 0.84, -0.24], view: { target: [0, 0.68, -0.2], yaw: -25, pitch: 12, distance: 1.7 } },
  Pillow: { offset: [0.08, 0.58, 0], view: { target: [0, 0.52, -0.05], yaw: 10, pitch: 28, distance: 1.3 } },
  Frame: { offset: [0.4, 0.28, 0.12], view: { target: [0.2, 0.4, 0], yaw: 115, pitch: 12, distance: 2.3 } },
};
const parts = Object.keys(swatches) as Part[];
const partOf = (id?: string) => parts.find((part) => part === id);

function Configurator() {
  const orbit = useRef<Orbit>(null);
  const [chosen, setChosen] = useState({ Cushions: 'Teal', Pillow: 'Tan', Frame: 'Oak' });
  const [hovered, setHovered] = useState<Part>();
  const [visited, setVisited] = useState<Part>();
  const colorOf = (part: Part) => swatches[part][chosen[part]];

  function visit(part?: Part) {
    setVisited(part);
    if (part) orbit.current?.flyTo(hotspots[part].view);
    else orbit.current?.reset();
  }

  return (
    <>
      <Scene environment="studio" exposure={0.75} toneMapping="neutral" contactShadow={0.7} background={null}>
        <Camera position={[1.5, 1.15, 2.3]} target={[0, 0.42, 0]} fovY={30} aspectRatio={1} fit="contain" />
        <Light type="directional" position={[-2, 4, 3]} intensity={0.7} shadows shadowSoftness={3} />
        <OrbitControls ref={orbit} damping={0.1} pan={false} minPitch={0} minDistance={1} maxDistance={4} />
        <Suspense fallback={<p className="corner">Loading…</p>}>
          <Model
            src="../scenes/models/armchair.glb"
            variant={chosen.Frame}
            materials={{ Velvet: { diffuse: colorOf('Cushions') }, Leather: { diffuse: colorOf('Pillow') } }}
            parts={hovered && { [hovered]: { outline: '#ff9f1c', cursor: 'pointer' } }}
            onPointerMove={({ hit }) => setHovered(partOf(hit?.object.id))}
            onPointerLeave={() => setHovered(undefined)}
            onClick={({ hit }) => visit(partOf(hit?.object.id))}
          >
            {parts.map((part) => (
              <Pin key={part} offset={hotspots[part].offset} hideWhenCovered>
                <button type="button" aria-label={part} aria-pressed={part === visited} onClick={() => visit(part)}>
                  +
                </button>
              </Pin>
            ))}
          </Model>
          <button type="button" className="corner" hidden={!visited} onClick={() => visit()}>
            ← Whole chair
          </button>
        </Suspense>
      </Scene>
      <aside>
        <h1>Lounge chair</h1>
        {parts.map((part) => (
          <fieldset key={part}>
            <legend>
              {part}: <b>{chosen[part]}</b>
            </legend>
            {Object.entries(swatches[part]).map(([name, background]) => (
              <input
                key={name}
                type="radio"
                name={part}
                aria-label={name}
                style={{ background }}
                checked={name === chosen[part]}
                onChange={() => setChosen({ ...chosen, [part]: name })}
              />
            ))}
          </fieldset>
        ))}
      </aside>
    </>
  );
}

createRoot(document.querySelector('main') as HTMLElement).render(
  <StrictMode>
    <Configurator />
  </StrictMode>,
);
