<?xml version="1.0" encoding="UTF-8"?>
<!-- It spans 2 tiles along X. -->
<scene version="1">
  <material id="glow" model="unlit"/>
  <cube id="sill" size="2 .03 .3" position="0 .015 0" color="#ff5470" material="glow" castsShadow="false"/>
  <group id="bars">
    <cube size="2 .1 .14" position="0 1.15 0" color="#ff5470"/>
    <cylinder radius=".05" height="1.1" segments="6" position="-.8 .55 0" color="#ff5470"/>
    <cylinder radius=".05" height="1.1" segments="6" position="-.4 .55 0" color="#ff5470"/>
    <cylinder radius=".05" height="1.1" segments="6" position="0 .55 0" color="#ff5470"/>
    <cylinder radius=".05" height="1.1" segments="6" position=".4 .55 0" color="#ff5470"/>
    <cylinder radius=".05" height="1.1" segments="6" position=".8 .55 0" color="#ff5470"/>
    <sound name="gate" src="../sounds/gate.wav" near="30"/>
  </group>
</scene>
