<!-- One light, one colour and one coarse sphere, in each of the lighting models. -->
<scene version="1" background="#1b1f26">
  <camera position="0 3.2 11" target="0 .6 0" fov="38"/>
  <light type="directional" position="-3 6 5" ambient=".2 .2 .23" diffuse=".85 .82 .78" shadows="true"/>
  <plane size="13 5" color="#6d7480"><material specular="black"/></plane>

  <sphere id="unlit" position="-4.8 .7 0" radius=".7" segments="14" rings="9" color="#e2603c">
    <material model="unlit"/>
    <label text="unlit" position="0 1.2 0" size=".42"/>
  </sphere>
  <sphere id="flat" position="-3.2 .7 0" radius=".7" segments="14" rings="9" color="#e2603c">
    <material model="flat" specular="#999"/>
    <label text="flat" position="0 1.2 0" size=".42"/>
  </sphere>
  <sphere id="gouraud" position="-1.6 .7 0" radius=".7" segments="14" rings="9" color="#e2603c">
    <material model="gouraud" specular="#999"/>
    <label text="Gouraud" position="0 1.2 0" size=".42"/>
  </sphere>
  <sphere id="phong" position="0 .7 0" radius=".7" segments="14" rings="9" color="#e2603c">
    <material model="phong" specular="#999"/>
    <label text="Phong" position="0 1.2 0" size=".42"/>
  </sphere>
  <sphere id="blinn" position="1.6 .7 0" radius=".7" segments="14" rings="9" color="#e2603c">
    <material model="blinn" specular="#999"/>
    <label text="Blinn" position="0 1.2 0" size=".42"/>
  </sphere>
  <sphere id="toon" position="3.2 .7 0" radius=".7" segments="14" rings="9" color="#e2603c">
    <material model="toon" specular="#999"/>
    <label text="toon" position="0 1.2 0" size=".42"/>
  </sphere>
  <sphere id="pbr" position="4.8 .7 0" radius=".7" segments="14" rings="9" color="#e2603c">
    <material model="pbr" roughness=".35"/>
    <label text="PBR" position="0 1.2 0" size=".42"/>
  </sphere>
</scene>
