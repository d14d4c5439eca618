<!--
  Lesson: The camera

  A camera sees only what is inside its frustum: a pyramid, cut off at the near and far planes.
  The second view shows it from outside. Projection squeezes the frustum into a cube, and that
  is what makes far things small.

  1. Under Frustum, below, widen the field of view. More fits in, so everything shrinks.
  2. Bring the far plane closer, until "far pillar" is cut away.
  3. Switch on Orthographic. The frustum becomes a box, and the three pillars are the same size.
  4. Switch it off, and follow a vertex of "near pillar", then of "far pillar". In clip
     coordinates w is the depth, and x and y are divided by it.
-->
<scene version="1" background="#1c2230">
  <camera id="main" position="0 2.8 8" target="0 .8 0" fov="45" near="1.5" far="15"/>
  <camera id="onlooker" position="20 12 12" target="0 0 -1" fov="40"/>
  <light id="sun" type="directional" position="5 8 5" ambient=".4 .42 .5" diffuse=".72 .68 .6" shadows="true"/>

  <material id="paint" specular="#333" shininess="50"/>

  <!-- All three are the same size. -->
  <cube id="near pillar" position="-1.2 .9 2" size=".8 1.8 .8" color="#ff8a4c" material="paint"/>
  <cube id="middle pillar" position="0 .9 -1" size=".8 1.8 .8" color="#ffc04d" material="paint"/>
  <cube id="far pillar" position="1.5 .9 -4" size=".8 1.8 .8" color="#4cc3b0" material="paint"/>

  <plane id="floor" position="0 -.01 -1" size="6 9">
    <texture src="../textures/tiles.png" tiling="3 4.5"/>
    <material tint="#8d9ab8" specular="black"/>
  </plane>
</scene>
