<!--
  Lesson: Light

  A lit colour is the sum of three terms. Ambient is the same everywhere. Diffuse is brightest
  where a surface's normal points at the light. Specular is the light's reflection, so it also
  depends on where you stand.

  1. Under Light, below, leave only Ambient on. The balls go flat. Add Diffuse, and they are round.
  2. Leave only Specular on, and drag the first view. The highlights follow you. Those of
     "glossy" are smaller than those of "satin", and "matte" has none.
  3. Switch all three on. Select "lamp", press T, and move it with the arrow keys.
  4. Select "satin", and switch on Normals. It is brightest where they point at the lamp.
-->
<scene version="1" background="#12161f">
  <camera id="main" position="0 4.4 13" target="0 1.1 0" fov="40" near=".5"/>
  <camera id="onlooker" position="20 11 14" target="0 1.5 3.5"/>

  <light id="lamp" position="-2 3.9 2.6" ambient=".24 .25 .32" diffuse=".9 .85 .75" specular="1 1 1" shadows="true">
    <sphere id="bulb" radius=".16" color="#fff3c9"><material model="unlit"/></sphere>
  </light>

  <sphere id="matte" position="-2.4 1 0" color="#ff7a45" receivesShadow="false">
    <material specular="black"/>
  </sphere>
  <sphere id="satin" position="0 1 0" color="#ff7a45" receivesShadow="false">
    <material specular="#777" shininess="8"/>
  </sphere>
  <sphere id="glossy" position="2.4 1 0" color="#ff7a45" receivesShadow="false">
    <material specular="white" shininess="90"/>
  </sphere>

  <group id="captions" position="0 .25 2">
    <label id="matte caption" text="matte" position="-2.1 0 0" size=".32"/>
    <label id="satin caption" text="satin" size=".32"/>
    <label id="glossy caption" text="glossy" position="2.1 0 0" size=".32"/>
  </group>
  <cylinder id="floor" position="0 -.12 0" radius="4.4" height=".2" segments="96" color="#5d6b88">
    <material specular="black"/>
  </cylinder>
</scene>
