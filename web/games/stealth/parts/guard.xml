<?xml version="1.0" encoding="UTF-8"?>
<!-- He faces +Z. The game sets the controller's speed, and shows one of the two signs over his head. -->
<scene version="1">
  <material id="lamp" model="unlit"/>
  <group id="figure">
    <group id="leftLeg" position=".16 .5 0">
      <capsule radius=".11" height=".52" segments="8" rings="4" position="0 -.2 0" color="#1f2a55"/>
      <sphere radius=".14" segments="8" rings="5" position="0 -.43 .06" scale="1 .6 1.5" color="#17151f"/>
    </group>
    <group id="rightLeg" position="-.16 .5 0">
      <capsule radius=".11" height=".52" segments="8" rings="4" position="0 -.2 0" color="#1f2a55"/>
      <sphere radius=".14" segments="8" rings="5" position="0 -.43 .06" scale="1 .6 1.5" color="#17151f"/>
    </group>
    <group id="trunk" position="0 .5 0">
      <sphere radius=".4" segments="14" rings="8" position="0 .32 0" scale="1 1.1 .92" color="#4f8dff"/>
      <cylinder id="belt" radius=".385" height=".1" segments="14" position="0 .16 0" scale="1 1 .93" color="#17151f"/>
      <cube id="buckle" size=".14 .12 .04" position="0 .16 .36" color="#ffcf40"/>
      <sphere id="badge" radius=".06" segments="8" rings="5" position=".16 .52 .28" color="#ffcf40"/>
      <group id="leftArm" position=".36 .58 0" rotation="0 0 18">
        <capsule radius=".09" height=".46" segments="8" rings="4" position="0 -.18 0" color="#4f8dff"/>
        <sphere radius=".1" segments="8" rings="5" position="0 -.43 0" color="#f0b48a"/>
      </group>
      <group id="rightArm" position="-.36 .58 0" rotation="-65 18 0">
        <capsule radius=".09" height=".46" segments="8" rings="4" position="0 -.18 0" color="#4f8dff"/>
        <sphere radius=".1" segments="8" rings="5" position="0 -.43 0" color="#f0b48a"/>
        <cylinder id="torch" radius=".11" topRadius=".05" height=".28" segments="10" position="0 -.6 0" color="#2b2b36"/>
        <sphere radius=".1" segments="8" rings="5" position="0 -.74 0" scale="1 .5 1" color="#fff3a8" material="lamp"/>
      </group>
      <group id="head" position="0 .92 .02" rotation="-10 0 0">
        <sphere radius=".25" segments="12" rings="8" color="#f0b48a"/>
        <sphere id="nose" radius=".07" segments="8" rings="5" position="0 -.02 .26" color="#e58f73"/>
        <sphere radius=".035" segments="8" rings="5" position=".1 .05 .215" color="#17151f"/>
        <sphere radius=".035" segments="8" rings="5" position="-.1 .05 .215" color="#17151f"/>
        <sphere radius=".1" segments="8" rings="5" position=".09 -.1 .22" rotation="0 0 -20" scale="1.2 .5 .5" color="#4a2c1c"/>
        <sphere radius=".1" segments="8" rings="5" position="-.09 -.1 .22" rotation="0 0 20" scale="1.2 .5 .5" color="#4a2c1c"/>
        <group id="cap" position="0 .2 -.02" rotation="-12 0 0">
          <cylinder radius=".23" topRadius=".3" height=".16" segments="12" color="#2f62d9"/>
          <cylinder radius=".2" height=".03" segments="12" position="0 -.06 .14" color="#17151f"/>
          <sphere radius=".05" segments="8" rings="5" position="0 .03 .27" color="#ffcf40"/>
        </group>
      </group>
    </group>

    <clip name="idle">
      <track target="trunk" property="scale" times="0 1.2 2.4" values="1 1 1; 1.04 .98 1.04; 1 1 1" interpolation="cubic"/>
      <track target="leftLeg" property="rotation" times="0 1.6 1.8 2 2.2 2.4" values="0 0 0; 0 0 0; -18 0 0; 0 0 0; -18 0 0; 0 0 0"/>
    </clip>
    <clip name="walk">
      <track target="leftLeg" property="rotation" times="0 .45 .9" values="32 0 0; -32 0 0; 32 0 0" interpolation="cubic"/>
      <track target="rightLeg" property="rotation" times="0 .45 .9" values="-32 0 0; 32 0 0; -32 0 0" interpolation="cubic"/>
      <track target="leftArm" property="rotation" times="0 .45 .9" values="-30 0 18; 30 0 18; -30 0 18" interpolation="cubic"/>
      <track target="trunk" property="rotation" times="0 .45 .9" values="-3 0 5; -3 0 -5; -3 0 5" interpolation="cubic"/>
    </clip>
    <clip name="run">
      <track target="leftLeg" property="rotation" times="0 .22 .44" values="55 0 0; -55 0 0; 55 0 0" interpolation="cubic"/>
      <track target="rightLeg" property="rotation" times="0 .22 .44" values="-55 0 0; 55 0 0; -55 0 0" interpolation="cubic"/>
      <track target="leftArm" property="rotation" times="0 .22 .44" values="-170 0 0; -130 0 0; -170 0 0" interpolation="cubic"/>
      <track target="trunk" property="rotation" times="0 .22 .44" values="14 0 6; 14 0 -6; 14 0 6" interpolation="cubic"/>
      <track target="cap" property="position" times="0 .11 .22 .33 .44" values="0 .2 -.02; 0 .32 -.06; 0 .2 -.02; 0 .32 -.06; 0 .2 -.02"/>
    </clip>
    <controller parameters="speed: 0">
      <state name="move" by="speed" blend="idle: 0; walk: 1.1; run: 2.5"/>
    </controller>

    <!-- rules/guard.ts says what each state does, and what each condition means. -->
    <machine>
      <state name="patrol"/>
      <state name="notice"/>
      <state name="chase"/>
      <state name="search"/>
      <state name="look"/>
      <state name="return"/>
      <state name="rest"/>
      <transition to="rest" when="over"/>
      <transition from="patrol return" to="notice" when="sees"/>
      <transition from="notice" to="chase" when="sees" after=".5"/>
      <transition from="notice" to="return" after="1.4"/>
      <transition from="chase" to="search" when="lostTrack"/>
      <transition from="search look" to="chase" when="sees"/>
      <transition from="search" to="look" when="arrived"/>
      <transition from="search" to="look" after="6"/>
      <transition from="look" to="return" after="3"/>
      <transition from="return" to="patrol" when="arrived"/>
      <transition from="return" to="patrol" on="onRound"/>
    </machine>
    <sound name="puzzled" src="../sounds/puzzled.wav" near="30"/>
    <sound name="alarm" src="../sounds/alarm.wav" near="30"/>
  </group>
  <sprite id="puzzled" texture="../textures/puzzled.png" size=".8" anchor=".5 0" position="0 1.95 0" visible="false"/>
  <sprite id="alarmed" texture="../textures/alarmed.png" size=".95" anchor=".5 0" position="0 1.95 0" visible="false"/>
</scene>
