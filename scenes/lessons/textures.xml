<!--
  Lesson: Textures

  Each vertex has two more coordinates, u and v, which name a spot in an image: 0, 0 is its
  bottom left and 1, 1 its top right. Between the vertices, the image is stretched to fit.

  1. Select "crate", press S, and hold the right arrow key. The picture stretches with the
     shape, because u and v stay as they were.
  2. Select "flat wall". In the XML, change its tiling from 1.5 to 3. Now u and v run from
     0 to 3, and the image repeats three times.
  3. Select "globe", press R, and tip it with the down arrow key. The whole top edge of the
     image is pinched into the pole.
  4. Select "lamp", press T, and move it left and right. "bumpy wall" is as flat as the other,
     but a second image, its normal map, tilts its normals.
-->
<scene version="1" background="#1c2230">
  <camera id="main" position="0 4.2 13" target="0 1.1 0" fov="40" near=".5"/>
  <camera id="onlooker" position="19 11 17" target="0 1.5 3.5"/>

  <light id="lamp" position="0 3.6 1.8" ambient=".42 .43 .5" diffuse=".85 .8 .7" specular=".25 .25 .25" shadows="true">
    <sphere id="bulb" radius=".12" color="#fff3c9"><material model="unlit"/></sphere>
  </light>

  <cube id="crate" position="-2.3 .7 1.2" rotation="0 30 0" size="1.4" texture="../textures/crate.png"/>
  <sphere id="globe" position="2.3 .85 1.2" radius=".85" texture="../textures/planet.png"/>

  <cube id="flat wall" position="-1.7 1.6 -1.5" size="3.2 3.2 .2">
    <texture src="../textures/bricks.png" tiling="1.5"/>
  </cube>
  <cube id="bumpy wall" position="1.7 1.6 -1.5" size="3.2 3.2 .2">
    <texture src="../textures/bricks.png" tiling="1.5"/>
    <material normalMap="#bumps" normalScale="2"/>
  </cube>
  <texture id="bumps" src="../textures/bricks-normal.png" tiling="1.5"/>

  <plane id="floor" position="0 -.01 .4" size="8 5">
    <texture src="../textures/tiles.png" tiling="4 2.5"/>
    <material tint="#8d9ab8" specular="black"/>
  </plane>
</scene>
