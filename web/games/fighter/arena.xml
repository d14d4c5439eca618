<?xml version="1.0" encoding="UTF-8"?>
<scene version="1" background="#2a1f3d" fog="linear" fogNear="11" fogFar="34" toneMapping="neutral" bloom=".6" shadowResolution="1024">
  <camera id="camera" position="0 2.4 7" target="0 1 0" fov="40"/>
  <light type="directional" position="4 9 6" diffuse="1 .88 .72" intensity="1.15" shadows="true"/>
  <light type="directional" position="-5 3 -6" diffuse=".3 .3 .55"/>
  <light type="hemisphere" diffuse=".42 .4 .56" ground=".3 .18 .14"/>

  <machine>
    <state name="title"/> <state name="ready"/> <state name="fight"/> <state name="ending"/> <state name="result"/>
    <transition from="ready" to="fight" after="1"/>
    <transition from="ending" to="result" after="1.8"/>
  </machine>

  <material id="matte" specular="black"/>
  <material id="glow" emissive="#ffb347" emissiveStrength="2" specular="black"/>
  <plane size="90" position="0 -1.3 0" color="#3d3350" material="matte" castsShadow="false"><body/></plane>

  <!-- The mat's radius is the rules' ringRadius. -->
  <cylinder radius="4.5" height="1.26" segments="64" position="0 -.67 0" color="#5b4a56" material="matte"><body type="static"/></cylinder>
  <cylinder radius="4.5" height=".04" segments="64" position="0 -.02 0" color="#7d2c2a" material="matte" castsShadow="false"/>
  <cylinder radius="3.9" height=".01" segments="64" color="#3f5a66" material="matte" castsShadow="false"/>
  <torus radius="4.5" tube=".04" segments="64" rings="6" color="black" material="glow" castsShadow="false"/>
  <torus radius="2.6" tube=".03" segments="64" rings="4" scale="1 .3 1" color="#6c8d96" material="matte" castsShadow="false"/>
  <torus radius=".8" tube=".06" segments="40" rings="4" scale="1 .2 1" color="#c9a873" material="matte" castsShadow="false"/>

  <!-- view/arena.ts sets copies of these round the ring. -->
  <cube id="crate" size=".7" texture="../../scenes/textures/crate.png" material="matte"><body mass="6"/></cube>
  <group id="gate">
    <cylinder radius=".22" height="5" segments="10" position="-1.7 1.2 0" color="#a8382f" castsShadow="false"/>
    <cylinder radius=".22" height="5" segments="10" position="1.7 1.2 0" color="#a8382f" castsShadow="false"/>
    <cube size="5 .3 .6" position="0 3.8 0" color="#231a2c" castsShadow="false"/>
    <cube size="4.2 .22 .25" position="0 3 0" color="#a8382f" castsShadow="false"/>
    <cylinder radius=".2" topRadius=".45" height="1.3" segments="10" position="0 -.65 0" color="#231a2c" castsShadow="false">
      <emitter offset="0 .7 0" shape="disc" shapeSize=".5" rate="24" life=".6 1" speed=".9 1.6" spread="8" size="1 .2"
               color="#ffc860" endColor="#e03010" blending="additive" warmUp="1"/>
    </cylinder>
  </group>

  <group id="left"><include src="fighter.xml"/></group>
  <group id="right"><include src="fighter.xml"/></group>
</scene>
