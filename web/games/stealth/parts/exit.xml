<?xml version="1.0" encoding="UTF-8"?>
<!-- A landing pad. The clip "open" brings the saucer down, and "leave" takes it away. -->
<scene version="1">
  <material id="glow" model="unlit"/>
  <material id="ray" model="unlit" opacity=".3"/>
  <group id="pad">
    <cylinder radius=".85" height=".04" segments="24" position="0 .02 0" color="#2a2745"/>
    <torus id="ring" radius=".72" tube=".05" segments="24" rings="4" position="0 .04 0" color="#8a86a8" material="glow" castsShadow="false"/>
    <sprite id="lock" texture="../textures/lock.png" size=".8" anchor=".5 .2" position="0 .25 0"/>
    <cylinder id="beam" radius=".75" topRadius=".3" height="2.4" segments="20" position="0 1.2 0" color="#8dff6b" material="ray" castsShadow="false" visible="false"/>
    <group id="saucer" position="0 2.5 0" visible="false">
      <group id="hull">
        <sphere radius=".85" segments="20" rings="8" scale="1 .22 1" color="#c9c6e8"/>
        <sphere radius=".4" segments="14" rings="8" position="0 .12 0" color="#6fe6ff"/>
        <sphere radius=".08" segments="6" rings="4" position=".64 .12 0" color="#ffe14d" material="glow"/>
        <sphere radius=".08" segments="6" rings="4" position=".32 .12 .55" color="#ff7ab8" material="glow"/>
        <sphere radius=".08" segments="6" rings="4" position="-.32 .12 .55" color="#ffe14d" material="glow"/>
        <sphere radius=".08" segments="6" rings="4" position="-.64 .12 0" color="#ff7ab8" material="glow"/>
        <sphere radius=".08" segments="6" rings="4" position="-.32 .12 -.55" color="#ffe14d" material="glow"/>
        <sphere radius=".08" segments="6" rings="4" position=".32 .12 -.55" color="#ff7ab8" material="glow"/>
        <clip name="spin">
          <track property="rotation" times="0 3" values="0 0 0; 0 360 0"/>
        </clip>
        <play clip="spin"/>
      </group>
    </group>
    <emitter autoplay="false" shape="disc" shapeSize="1.2" rate="14" spread="0" life="1.4" look="star" color="#d6ffc4" size=".25 .1"/>
    <sound name="open" src="../sounds/open.wav" near="30"/>
    <sound name="locked" src="../sounds/stuck.wav" near="30"/>

    <clip name="open">
      <track target="lock" property="visible" times="0" values="false"/>
      <track target="ring" property="color" times="0" values="#8dff6b"/>
      <track target="saucer" property="visible" times="0" values="true"/>
      <track target="saucer" property="position" times="0 .7 1" values="4 9 -4; 0 2.3 0; 0 2.5 0" interpolation="cubic"/>
      <track target="beam" property="visible" times="0 .8" values="false; true"/>
    </clip>
    <clip name="leave">
      <track target="beam" property="visible" times="0 1.4" values="true; false"/>
      <track target="saucer" property="position" times="0 1.4 1.6 2.3" values="0 2.5 0; 0 2.5 0; 0 2.2 0; -6 22 -8"/>
    </clip>
  </group>
</scene>
