<!-- Glass, gold and lacquer, each turned from a profile, under rings of neon. -->
<scene version="1" background="#120d2b" environment="studio" environmentIntensity=".45"
       toneMapping="neutral" bloom=".7" contactShadow=".9"
       fog="linear" fogNear="10" fogFar="17">
  <camera position="1 2 7.6" target="0 1.42 0" fov="30"/>
  <light position="0 1.9 -2.2" diffuse="1 .3 .3" specular="1 .3 .3"
         intensity="5" attenuation="1 0 .25" shadows="true" shadowSoftness="3"/>
  <light type="directional" position="-6 5 3" diffuse=".3 .55 1" specular=".5 .7 1"/>

  <material id="glass" model="pbr" roughness="0" transmission="1" thickness="1.1"
            dispersion=".8" attenuationColor="#bfeaff" attenuationDistance="3"/>
  <material id="gold" model="pbr" metallic="1" roughness=".2" tint="#ffd27a"/>
  <material id="lacquer" model="pbr" metallic=".5" roughness=".4" clearcoat="1"
            tint="#c2102a"/>

  <plane id="floor" size="60" color="#3a3578">
    <material model="pbr" roughness=".45" specularIntensity=".3"/>
  </plane>
  <group id="neon" position="-.3 1.45 -2.6" rotation="90 0 0">
    <torus radius="2.1" tube=".025" segments="128" color="black" castsShadow="false">
      <material model="pbr" emissive="#ff6a1f" emissiveStrength="6"/>
    </torus>
    <torus radius="1.45" tube=".025" segments="128" color="black" castsShadow="false">
      <material model="pbr" emissive="#ff2d7a" emissiveStrength="6"/>
    </torus>
    <torus radius=".8" tube=".025" segments="128" color="black" castsShadow="false">
      <material model="pbr" emissive="#2db8ff" emissiveStrength="6"/>
    </torus>
  </group>

  <lathe id="queen" material="glass" segments="96" smooth="true"
         profile="0 0, .6 0, .7 .08, .62 .24, .4 .45, .24 1, .2 1.6, .4 1.76,
                  .22 1.9, .3 2.2, .46 2.5, .3 2.52, 0 2.6">
    <sphere position="0 2.7 0" radius=".12" material="gold"/>
  </lathe>
  <lathe id="bishop" position="-1.55 0 -.3" material="lacquer" segments="96" smooth="true"
         profile="0 0, .5 0, .58 .07, .5 .2, .3 .4, .17 .9, .17 1.15, .34 1.26,
                  .17 1.38, .3 1.62, .2 1.9, 0 2.08">
    <sphere position="0 2.13 0" radius=".08" material="gold"/>
  </lathe>
  <lathe id="pawn" position="1.5 0 .5" material="gold" segments="96" smooth="true"
         profile="0 0, .44 0, .52 .06, .44 .18, .25 .36, .14 .8, .29 .9, 0 1">
    <sphere position="0 1.18 0" radius=".27" segments="64" rings="32" material="gold"/>
  </lathe>

  <!-- The group turns, and the spark in it circles the queen. -->
  <group id="orbit">
    <sphere id="spark" position="-.75 .9 .5" radius=".05" castsShadow="false">
      <material model="pbr" emissive="#4fd8ff" emissiveStrength="16"/>
      <light diffuse=".2 .8 1" specular=".2 .8 1" intensity="1.5" attenuation="1 0 3"/>
    </sphere>
    <clip name="turn">
      <track property="rotation" times="0 8" values="0 0 0; 0 360 0"/>
    </clip>
    <play clip="turn"/>
  </group>
</scene>
