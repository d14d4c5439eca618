// A door that swings on a post, a box that falls, and a screen that shows a camera.
export const hingedGate = `<scene version="1">
  <camera id="camera" position="6 5 10" target="0 0 0"/>
  <camera id="cctv" position="-6 5 10" target="0 0 0"/>
  <plane id="floor" size="20"><body type="static"/></plane>
  <cube id="screen" position="0 1 -4" texture="camera:cctv"/>
  <cube id="box" position="-3 4 0"><body/></cube>
  <group id="gate">
    <cube id="post" position="1 1.5 0" size=".2 3 .2"><body type="static"/></cube>
    <cube id="door" position="2.2 2 0" size="2 1 .1"><body/><hinge to="post" anchor="-1 0 0"/></cube>
  </group>
</scene>
`;
