<!-- A fire is several emitters: flames, their hot heart, embers and smoke. Select one and change its numbers. -->
<scene version="1" background="#0a0f1c" fog="linear" fogNear="6" fogFar="15" bloom=".6">
  <camera position="3.1 1.9 4.4" target="0 1.05 0"/>
  <light id="moon" type="directional" position="-4 6 -2" ambient=".09 .11 .18" diffuse=".14 .19 .32" specular="black"/>

  <material id="rough" specular="black"/>
  <material id="facets" model="flat" specular="black"/>
  <cylinder id="ground" radius="18" height=".1" position="0 -.05 0" color="#66704a" material="rough"/>

  <group id="fire" position="0 .2 0">
    <light id="glow" position="0 .7 0" diffuse="1 .55 .2" specular="black" intensity="2.4" attenuation="1 0 .45"/>
    <emitter rate="9" life="3.5 5" warmUp="5" offset="0 1 0" shape="disc" shapeSize=".3" speed=".6 .9" spread="12"
             gravity=".12 .1 -.06" drag=".3" turbulence=".15" look="puff" size=".5 1.3 2.2" rotation="0 360"
             spin="-25 25" color="#9a9aa2" opacity="0 .4 .2 0" lit="true"/>
    <emitter rate="110" life=".7 1.2" warmUp="2" shape="disc" shapeSize=".8" speed=".2 .6" outward="-.2" gravity="0 2.3 0"
             drag=".6" turbulence=".09" look="puff" size=".4 .55 .35 .06" sizeVariation=".4" stretch=".16"
             color="#ff9a2e" midColor="#f2500f" endColor="#8c1405" opacity="0 .6 .5 .35 0" blending="additive"/>
    <emitter rate="30" life=".4 .6" warmUp="1" shape="disc" shapeSize=".3" speed=".3 .7" gravity="0 1.5 0" size=".45 .5 .1"
             stretch=".15" color="#ffd98a" endColor="#ff8a1e" opacity="0 .4 0" blending="additive"/>
    <emitter rate="14" life="1.5 3" warmUp="3" offset="0 .2 0" shape="disc" shapeSize=".5" speed="1 2.4" spread="25"
             gravity=".2 .5 0" drag=".9" turbulence=".3" size=".05 .025" stretch=".04" color="#ffe29a"
             endColor="#ff4a12" blending="additive">
      <burst time="2.6" count="18" every="2.3"/>
    </emitter>
  </group>

  <group id="fireflies" position="0 1 -1">
    <emitter rate="9" life="3 6" warmUp="6" shape="box" shapeSize="11 1.4 8" speed=".1" spread="180" turbulence=".35"
             size=".09" color="#c8ff6e" opacity="0 1 .1 1 .2 1 0" blending="additive"/>
  </group>

  <group id="logs">
    <cylinder radius=".07" height=".9" segments="7" position=".24 .2 -.04" rotation="0 10 62" color="#4a3020" material="facets"/>
    <cylinder radius=".07" height=".9" segments="7" position=".02 .2 -.24" rotation="0 85 62" color="#4a3020" material="facets"/>
    <cylinder radius=".07" height=".9" segments="7" position="-.21 .2 -.12" rotation="0 150 62" color="#4a3020" material="facets"/>
    <cylinder radius=".07" height=".9" segments="7" position="-.18 .2 .15" rotation="0 220 62" color="#4a3020" material="facets"/>
    <cylinder radius=".07" height=".9" segments="7" position=".1 .2 .22" rotation="0 295 62" color="#4a3020" material="facets"/>
  </group>
  <group id="stones">
    <sphere radius=".15" segments="6" rings="4" position=".8 .06 0" rotation="0 0 0" color="#8b8c90" material="facets"/>
    <sphere radius=".19" segments="6" rings="4" position=".65 .06 .47" rotation="37 53 0" color="#8b8c90" material="facets"/>
    <sphere radius=".17" segments="6" rings="4" position=".25 .06 .76" rotation="74 106 0" color="#8b8c90" material="facets"/>
    <sphere radius=".15" segments="6" rings="4" position="-.25 .06 .76" rotation="21 159 0" color="#8b8c90" material="facets"/>
    <sphere radius=".19" segments="6" rings="4" position="-.65 .06 .47" rotation="58 32 0" color="#8b8c90" material="facets"/>
    <sphere radius=".17" segments="6" rings="4" position="-.8 .06 0" rotation="5 85 0" color="#8b8c90" material="facets"/>
    <sphere radius=".15" segments="6" rings="4" position="-.65 .06 -.47" rotation="42 138 0" color="#8b8c90" material="facets"/>
    <sphere radius=".19" segments="6" rings="4" position="-.25 .06 -.76" rotation="79 11 0" color="#8b8c90" material="facets"/>
    <sphere radius=".17" segments="6" rings="4" position=".25 .06 -.76" rotation="26 64 0" color="#8b8c90" material="facets"/>
    <sphere radius=".15" segments="6" rings="4" position=".65 .06 -.47" rotation="63 117 0" color="#8b8c90" material="facets"/>
  </group>
  <cylinder id="seat" radius=".24" height="1.9" segments="9" position="-1.9 .22 -.7" rotation="90 -20 0" color="#6b4a30"
            material="facets"/>
  <group id="pines">
    <cone radius="1.08" height="4" segments="7" position="-5.2 2 -.6" color="#2f6044" material="facets"/>
    <cone radius="1.35" height="5" segments="7" position="-4.4 2.5 -3.6" color="#2f6044" material="facets"/>
    <cone radius="1.13" height="4.2" segments="7" position="-1.6 2.1 -5.4" color="#2f6044" material="facets"/>
    <cone radius=".92" height="3.4" segments="7" position="1.2 1.7 -4.6" color="#2f6044" material="facets"/>
    <cone radius="1.3" height="4.8" segments="7" position="3.4 2.4 -5" color="#2f6044" material="facets"/>
    <cone radius="1.51" height="5.6" segments="7" position="-6.6 2.8 -5.6" color="#2f6044" material="facets"/>
  </group>
</scene>
