<scene version="1" background="#202428">
  <camera id="main" position="6.5 5 10" target="0 1.6 0"/>
  <camera id="overhead" position="-7 11 7" target="0 1 0"/>
  <light id="lamp" position="4 9 7" ambient=".42 .42 .46" diffuse=".75 .72 .65" specular=".25 .25 .25"/>

  <!-- An element inside another moves, turns and scales with it. -->
  <cube id="crate" texture="textures/crate.png" position="0 1 0" rotation="0 10 0">
    <cube id="small crate" texture="textures/crate.png" position="0 1.6 0" rotation="0 30 0" scale=".6">
      <sphere id="ball" position="0 1.7 0" radius=".7" color="tomato"/>
    </cube>
    <cube id="side crate" texture="textures/crate.png" position="2.3 -.3 .5" rotation="0 -25 0" scale=".7"/>
  </cube>

  <cylinder id="barrel" position="-2.9 1 1" radius=".8" color="steelblue">
    <torus id="upper hoop" position="0 .55 0" radius=".8" tube=".06" color="silver"/>
    <torus id="lower hoop" position="0 -.55 0" radius=".8" tube=".06" color="silver"/>
  </cylinder>

  <group id="yard">
    <plane id="floor" size="11 8">
      <texture src="textures/tiles.png" tiling="5.5 4"/>
    </plane>
    <cube id="wall" position="0 1.5 -3.8" size="11 3 .4">
      <texture src="textures/bricks.png" tiling="5.5 1.5"/>
    </cube>
  </group>
</scene>
