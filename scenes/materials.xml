<!-- Glass, car paint, velvet, brushed metal and a soap bubble: glTF's material extensions, written by hand. -->
<scene version="1" sky="skies/evening.hdr" environment="studio" environmentIntensity=".8" toneMapping="neutral"
       contactShadow=".6">
  <camera position="0 2.6 9" target="0 .75 0" fov="36"/>
  <light type="directional" position="-6 5 -2" diffuse="1 .85 .7" intensity="1.3" shadows="true" shadowSoftness="2"/>

  <texture id="paving" src="textures/tiles.png" tiling="8"/>
  <cylinder id="table" radius="6" height=".3" segments="96" position="0 -.15 0" texture="#paving">
    <material model="pbr" roughness=".6" tint="#b9b2a8"/>
  </cylinder>

  <sphere id="paint" position="-2.9 .8 -1" radius=".8" segments="64" rings="32" color="#a50f1e">
    <material model="pbr" metallic=".7" roughness=".45" clearcoat="1" clearcoatRoughness=".03"/>
  </sphere>
  <torus id="velvet" position="-.9 .95 -1.6" rotation="90 15 0" radius=".62" tube=".33" segments="64" rings="32" color="#1d1650">
    <material model="pbr" roughness="1" sheenColor="#b48cff" sheenRoughness=".45"/>
  </torus>
  <cylinder id="steel" position="1.1 .85 -1.6" radius=".6" height="1.7" segments="64" color="#d9dde3">
    <material model="pbr" metallic="1" roughness=".25" anisotropy=".9" anisotropyRotation="90"/>
  </cylinder>
  <sphere id="bubble" position="2.9 1.2 -.8" radius=".8" segments="64" rings="32">
    <material model="pbr" roughness="0" transmission="1" ior="1" doubleSided="true" iridescence="1" iridescenceIOR="1.33"
              iridescenceThicknessRange="0 420"/>
  </sphere>

  <sphere id="crystal" position="-1.7 .65 1.4" radius=".65" segments="64" rings="32">
    <material model="pbr" roughness="0" transmission="1" thickness="1.3" dispersion=".6"/>
  </sphere>
  <cube id="frosted" position=".1 .7 1.2" size="1.3 1.4 .12" rotation="0 -12 0">
    <material model="pbr" roughness=".35" transmission="1" thickness=".12"/>
  </cube>
  <cylinder id="tumbler" position="1.8 .6 1.5" radius=".45" height="1.2" segments="48">
    <material model="pbr" roughness="0" transmission="1" thickness=".06"/>
    <cylinder id="drink" position="0 -.15 0" radius=".4" height=".75" segments="48">
      <material model="pbr" roughness="0" transmission="1" thickness=".8" ior="1.33" attenuationColor="#f0a030"
                attenuationDistance=".6"/>
    </cylinder>
  </cylinder>
</scene>
