<?xml version="1.0" encoding="UTF-8"?>
<!-- The game turns the arrow the way that a tap would push. -->
<scene version="1">
  <cube size=".96 1 .96" position="0 .5 0" texture="../textures/crate.png">
    <sound name="scrape" src="../sounds/scrape.wav" near="30"/>
    <sound name="stuck" src="../sounds/stuck.wav" near="30"/>
  </cube>
  <material id="glow" model="unlit"/>
  <plane id="arrow" size=".85" position="0 1.01 0" texture="../textures/arrow.png" material="glow" castsShadow="false" visible="false"/>
</scene>
