<!-- An HDR sky lights the scene and shows in its metals. A sun and a lantern cast shadows. -->
<scene version="1" sky="skies/evening.hdr" environment="skies/evening.hdr" toneMapping="neutral" bloom=".4" ambientOcclusion="1">
  <camera position="4.5 2.4 7.5" target="0 .9 0"/>
  <light id="sun" type="directional" position="-7.5 3 -6" diffuse="1 .72 .45" specular="1 .72 .45" intensity="1.6"
         shadows="true" shadowSoftness="1.5"/>

  <texture id="paving" src="textures/tiles.png" tiling="7"/>
  <material id="stone" model="pbr" roughness=".7" tint="#b9b2a8"/>
  <material id="polished" model="pbr" metallic="1" roughness=".05"/>
  <material id="brushed" model="pbr" metallic="1" roughness=".35"/>
  <material id="lacquer" model="pbr" roughness=".15"/>
  <material id="brick" model="pbr" roughness=".85" normalMap="textures/bricks-normal.png"/>

  <cylinder id="terrace" radius="7" height=".3" segments="96" position="0 -.15 0" texture="#paving" material="stone"/>
  <sphere id="chrome" position="-1.6 1 0" segments="64" rings="32" material="polished"/>
  <torus id="gold" position="1 .95 .6" rotation="90 25 0" radius=".7" tube=".25" segments="64" rings="24"
         color="#ffd27a" material="brushed"/>
  <sphere id="red" position="-.2 .45 2.2" radius=".45" segments="48" rings="24" color="#c0271c" material="lacquer"/>
  <cube id="pillar" position="2.4 .9 -1.8" size="1.8" rotation="0 -20 0" texture="textures/bricks.png" material="brick"/>

  <sphere id="lantern" position="2.9 .6 .9" radius=".12" color="#ffe2b0">
    <material model="pbr" emissive="#ffb45e" emissiveStrength="8"/>
    <light diffuse="1 .6 .25" specular="1 .6 .25" intensity="2" attenuation=".3 0 1" range="7" shadows="true"/>
  </sphere>
</scene>
