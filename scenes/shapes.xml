<scene version="1" background="#181c22" contactShadow=".7">
  <camera id="main" position="0 6.5 12" target="0 .5 0"/>
  <camera id="plan" projection="orthographic" viewHeight="9" position="0 20 0" target="0 0 0" up="0 0 -1"/>
  <light id="sun" type="directional" position="2 4 3" ambient=".25 .25 .3" diffuse=".65 .63 .58" specular=".7 .7 .7"/>
  <light id="spot" type="spot" position="-4 7 5" target="-4.5 0 1.8" angle="16" softness=".4" diffuse=".7 .55 .3"/>

  <material id="gloss" specular="white" shininess="80"/>
  <material id="matte" specular="black"/>
  <material id="glass" specular="white" shininess="120" opacity=".45"/>

  <group id="back row" position="0 1 -1.8">
    <cube position="-4.5 0 0" rotation="0 25 0" color="#e8604c" material="matte"/>
    <sphere position="-1.5 0 0" color="#f2b134" material="gloss"/>
    <cylinder position="1.5 0 0" color="#4cae6e" material="gloss"/>
    <cone position="4.5 0 0" color="#3d8fe0" material="gloss"/>
  </group>

  <group id="front row" position="0 0 1.8">
    <torus position="-4.5 .35 0" radius=".85" tube=".35" color="#a06cd5" material="gloss"/>
    <capsule position="-1.5 1 0" radius=".6" color="#bfe8ff" material="glass"/>
    <mesh id="pyramid" position="1.5 0 0" rotation="0 30 0"
          positions="-1 0 1   1 0 1   0 1.6 0    1 0 1   1 0 -1  0 1.6 0
                     1 0 -1  -1 0 -1  0 1.6 0   -1 0 -1 -1 0 1   0 1.6 0"
          colors="1 .3 .3  .3 1 .3  1 1 1   .3 1 .3  .3 .4 1  1 1 1
                  .3 .4 1  1 .9 .3  1 1 1   1 .9 .3  1 .3 .3  1 1 1"/>
    <axes id="axes" position="4 .02 -.4" size="1.5"/>
  </group>

  <plane id="floor" size="13 8" color="#5b6470" material="matte"/>
</scene>
