<?xml version="1.0" encoding="UTF-8"?>
<!-- A vat of chocolate, 1.6 across. -->
<scene version="1">
  <cylinder radius=".7" topRadius=".78" height="1" segments="18" position="0 .5 0" color="#a7a3c2"/>
  <torus radius=".74" tube=".07" segments="18" rings="5" position="0 1 0" color="#e4e1f5"/>
  <cylinder radius=".7" height=".02" segments="18" position="0 1.01 0" color="#6b3a22"/>
  <group position="0 1.05 0">
    <cylinder radius=".08" height=".4" segments="8" position="0 .15 0" color="#e4e1f5"/>
    <cube size="1.15 .14 .08" color="#e4e1f5"/>
    <clip name="stir">
      <track property="rotation" times="0 4" values="0 0 0; 0 360 0"/>
    </clip>
    <play clip="stir"/>
  </group>
</scene>
