<?xml version="1.0" encoding="UTF-8"?>
<scene version="1">
  <material id="glow" model="unlit"/>
  <cube id="rim" size="1.3 .02 1.3" position="0 .01 0" color="#ff5470" material="glow" castsShadow="false"/>
  <plane size="1.1" position="0 .025 0" texture="../textures/plate.png" castsShadow="false"/>
</scene>
