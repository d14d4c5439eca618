<?xml version="1.0" encoding="UTF-8"?>
<!-- A level gives each cake its own flavour by overriding the colour of "icing". -->
<scene version="1">
  <material id="glow" model="unlit"/>
  <torus id="halo" radius=".55" tube=".035" segments="24" rings="4" position="0 .03 0" color="#ffd95e" material="glow" castsShadow="false">
    <clip name="pulse">
      <track property="scale" times="0 .7 1.4" values=".9 1 .9; 1.1 1 1.1; .9 1 .9" interpolation="cubic"/>
    </clip>
    <play clip="pulse"/>
    <sound name="steal" src="../sounds/steal.wav" near="30"/>
  </torus>
  <group id="treat">
    <cylinder id="dish" radius=".36" topRadius=".46" height=".05" segments="16" position="0 .025 0" color="white"/>
    <cylinder id="sponge" radius=".36" height=".3" segments="16" position="0 .2 0" color="#f3c26b"/>
    <cylinder id="jam" radius=".367" height=".06" segments="16" position="0 .18 0" color="#c22848"/>
    <cylinder id="icing" radius=".39" topRadius=".37" height=".11" segments="16" position="0 .36 0" color="#ff7ab8"/>
    <sphere radius=".07" segments="6" rings="4" position=".26 .44 0" color="white"/>
    <sphere radius=".07" segments="6" rings="4" position=".13 .44 .225" color="white"/>
    <sphere radius=".07" segments="6" rings="4" position="-.13 .44 .225" color="white"/>
    <sphere radius=".07" segments="6" rings="4" position="-.26 .44 0" color="white"/>
    <sphere radius=".07" segments="6" rings="4" position="-.13 .44 -.225" color="white"/>
    <sphere radius=".07" segments="6" rings="4" position=".13 .44 -.225" color="white"/>
    <sphere id="cherry" radius=".1" segments="8" rings="5" position="0 .5 0" color="#ec1c3c"/>
    <clip name="tempt">
      <track property="position" times="0 1.5 3" values="0 .12 0; 0 .26 0; 0 .12 0" interpolation="cubic"/>
      <track property="rotation" times="0 3" values="0 0 0; 0 120 0"/>
    </clip>
    <play clip="tempt"/>
  </group>
</scene>
