<?xml version="1.0" encoding="UTF-8"?>
<scene version="1" background="#1d2127" toneMapping="neutral" contactShadow=".5">
  <camera id="main" position="1.2 2 5.2" target="0 .95 0"/>
  <light type="directional" position="3 6 5" ambient=".25 .25 .3" intensity="1.3" shadows="true"/>
  <light type="hemisphere" diffuse=".35 .4 .5" ground=".2 .15 .1"/>
  <cylinder id="mat" radius="3" height=".1" segments="64" position="0 -.05 0" color="#b89a68"/>

  <!-- Each waits for its moment, so the two keep time with no code. -->
  <model id="blue" src="models/humanoid.glb" position="-.55 0 0" rotation="0 90 0">
    <controller>
      <state name="idle"/>
      <state name="punch"/>
      <state name="kick"/>
      <transition from="idle" to="punch" after="1"/>
      <transition from="punch" to="kick" after="end"/>
      <transition from="kick" to="idle" after="end"/>
    </controller>
  </model>
  <model id="red" src="models/humanoid.glb" position=".6 0 0" rotation="0 -90 0">
    <override part="suit" color="#c8402f"/>
    <controller>
      <state name="idle"/>
      <state name="block" loop="false"/>
      <state name="hit"/>
      <transition from="idle" to="block" after="1" fade=".1"/>
      <transition from="block" to="hit" after="1.2" fade=".1"/>
      <transition from="hit" to="idle" after="end"/>
    </controller>
  </model>

  <group id="round">
    <model id="runner" src="models/humanoid.glb" position="-2.4 0 0">
      <override part="suit" color="#3f9a55"/>
      <play clip="walk"/>
    </model>
    <clip name="circle">
      <track property="rotation" times="0 11.6" values="0 0 0; 0 360 0"/>
    </clip>
    <play clip="circle" time="8"/>
  </group>
</scene>
