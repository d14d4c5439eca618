<?xml version="1.0" encoding="UTF-8"?>
<!-- The floor is 14 by 10, in tiles of 1. The camera looks from the south or the west, so those walls are low. -->
<scene version="1">
  <material id="glow" model="unlit"/>
  <light type="hemisphere" diffuse=".6 .58 .72" ground=".36 .3 .48"/>
  <light type="directional" position="-4 10 5" diffuse=".52 .48 .4" specular=".08 .08 .08" shadows="true"/>
  <plane id="floor" size="14 10" castsShadow="false">
    <texture src="../textures/floor.png" tiling="7 5"/>
  </plane>
  <cube id="north" size="14.6 2.6 .3" position="0 .9 -5.15" color="#7f68b8"/>
  <cube id="east" size=".3 2.6 10.3" position="7.15 .9 .15" color="#7f68b8"/>
  <cube id="south" size="14.3 1 .3" position="-.15 .1 5.15" color="#7f68b8"/>
  <cube id="west" size=".3 1 10" position="-7.15 .1 0" color="#7f68b8"/>
  <cube size="14 .12 .04" position="0 .8 -4.99" color="#ffb3d4"/>
  <cube size=".04 .12 10" position="6.99 .8 0" color="#ffb3d4"/>
  <texture id="night" src="../textures/window.png"/>
  <plane size="1.8 .9" position="-4.5 1.5 -4.99" rotation="90 0 0" texture="#night" material="glow"/>
  <plane size="1.8 .9" position="0 1.5 -4.99" rotation="90 0 0" texture="#night" material="glow"/>
  <plane size="1.8 .9" position="4.5 1.5 -4.99" rotation="90 0 0" texture="#night" material="glow"/>
  <plane size="1.8 .9" position="6.99 1.5 -2.5" rotation="90 -90 0" texture="#night" material="glow"/>
  <plane size="1.8 .9" position="6.99 1.5 2.5" rotation="90 -90 0" texture="#night" material="glow"/>
</scene>
