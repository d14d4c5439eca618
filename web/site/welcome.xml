<scene version="1" sky="skies/evening.hdr" environment="skies/evening.hdr"
       toneMapping="neutral">
  <camera position="3.6 2.3 6.2" target="0 .85 0"/>
  <light type="directional" position="-7.5 3.5 -3" diffuse="1 .72 .45"
         intensity="1.6" shadows="true"/>

  <texture id="paving" src="textures/tiles.png" tiling="7"/>
  <material id="stone" model="pbr" roughness=".7" tint="#b9b2a8"/>
  <material id="metal" model="pbr" metallic="1" roughness=".12"/>

  <cylinder id="terrace" radius="7" height=".3" segments="96"
            position="0 -.15 0" texture="#paving" material="stone"/>
  <sphere id="ball" position="-1.1 1 0" segments="64" material="metal"/>
  <torus id="ring" position="1.1 .95 0" radius=".7" tube=".25"
         segments="64" color="#ffd27a" material="metal">
    <clip name="spin">
      <track property="rotation" times="0 9" values="90 0 0; 90 360 0"/>
    </clip>
    <play clip="spin"/>
  </torus>

  <!-- The group turns, and the walker in it goes round. -->
  <group id="round">
    <model src="models/humanoid.glb" position="-2.8 0 0">
      <play clip="walk"/>
    </model>
    <clip name="lap">
      <track property="rotation" times="0 13.5" values="0 0 0; 0 360 0"/>
    </clip>
    <play clip="lap" time="2.4"/>
  </group>
</scene>
