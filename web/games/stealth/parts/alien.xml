<?xml version="1.0" encoding="UTF-8"?>
<!-- It faces +Z. The game sets the controller's speed, and stacks stolen cakes on "tray". -->
<scene version="1">
  <group id="figure" scale="1.15">
    <group id="leftLeg" position=".11 .26 0">
      <capsule radius=".055" height=".26" segments="8" rings="4" position="0 -.1 0" color="#e06a20"/>
      <sphere radius=".09" segments="8" rings="5" position="0 -.21 .04" scale="1 .6 1.4" color="#f6f1ff"/>
    </group>
    <group id="rightLeg" position="-.11 .26 0">
      <capsule radius=".055" height=".26" segments="8" rings="4" position="0 -.1 0" color="#e06a20"/>
      <sphere radius=".09" segments="8" rings="5" position="0 -.21 .04" scale="1 .6 1.4" color="#f6f1ff"/>
    </group>
    <group id="trunk" position="0 .24 0">
      <sphere radius=".21" segments="12" rings="8" position="0 .16 0" scale="1 1.1 .9" color="#ff8a3d"/>
      <group id="leftArm" position=".19 .28 0" rotation="0 0 25">
        <capsule radius=".045" height=".26" segments="8" rings="4" position="0 -.11 0" color="#ff8a3d"/>
        <sphere radius=".065" segments="8" rings="5" position="0 -.25 0" color="#7df05a"/>
      </group>
      <group id="rightArm" position="-.19 .28 0" rotation="0 0 -25">
        <capsule radius=".045" height=".26" segments="8" rings="4" position="0 -.11 0" color="#ff8a3d"/>
        <sphere radius=".065" segments="8" rings="5" position="0 -.25 0" color="#7df05a"/>
      </group>
      <group id="head" position="0 .58 0" rotation="-15 0 0">
        <sphere radius=".3" segments="16" rings="10" scale="1.2 .92 1" color="#7df05a"/>
        <group id="eyes" position="0 .06 .22">
          <sphere radius=".115" segments="10" rings="6" position=".135 0 0" scale="1 1.15 .75" color="white"/>
          <sphere radius=".115" segments="10" rings="6" position="-.135 0 0" scale="1 1.15 .75" color="white"/>
          <sphere radius=".062" segments="8" rings="5" position=".125 .02 .055" color="#1b1233"/>
          <sphere radius=".062" segments="8" rings="5" position="-.125 .02 .055" color="#1b1233"/>
        </group>
        <sphere id="mouth" radius=".05" segments="8" rings="5" position="0 -.12 .255" scale="1.5 .6 .5" color="#27511b"/>
        <group id="leftFeeler" position=".2 .18 0" rotation="0 0 -32">
          <cylinder radius=".018" height=".26" segments="5" position="0 .13 0" color="#5cc93e"/>
          <sphere radius=".065" segments="8" rings="5" position="0 .28 0" color="#ffe14d"/>
        </group>
        <group id="rightFeeler" position="-.2 .18 0" rotation="0 0 32">
          <cylinder radius=".018" height=".26" segments="5" position="0 .13 0" color="#5cc93e"/>
          <sphere radius=".065" segments="8" rings="5" position="0 .28 0" color="#ffe14d"/>
        </group>
        <group id="tray" position="0 .25 -.05" rotation="10 0 0"/>
      </group>
    </group>

    <clip name="idle">
      <track target="trunk" property="position" times="0 .75 1.5 2.25 3" values="0 .24 0; 0 .215 0; 0 .24 0; 0 .215 0; 0 .24 0" interpolation="cubic"/>
      <track target="head" property="rotation" times="0 .6 1.2 1.8 2.4 3" values="-15 0 0; -15 25 5; -15 25 5; -15 -25 -5; -15 -25 -5; -15 0 0" interpolation="cubic"/>
      <track target="eyes" property="scale" times="0 1.4 1.5 1.6 3" values="1 1 1; 1 1 1; 1 .1 1; 1 1 1; 1 1 1"/>
      <track target="leftFeeler" property="rotation" times="0 1.5 3" values="0 0 -32; 0 0 -48; 0 0 -32" interpolation="cubic"/>
      <track target="rightFeeler" property="rotation" times="0 1.5 3" values="0 0 48; 0 0 32; 0 0 48" interpolation="cubic"/>
    </clip>
    <clip name="run">
      <track target="leftLeg" property="rotation" times="0 .18 .36" values="55 0 0; -55 0 0; 55 0 0" interpolation="cubic"/>
      <track target="rightLeg" property="rotation" times="0 .18 .36" values="-55 0 0; 55 0 0; -55 0 0" interpolation="cubic"/>
      <track target="leftArm" property="rotation" times="0 .18 .36" values="-60 0 30; 50 0 30; -60 0 30" interpolation="cubic"/>
      <track target="rightArm" property="rotation" times="0 .18 .36" values="50 0 -30; -60 0 -30; 50 0 -30" interpolation="cubic"/>
      <track target="trunk" property="position" times="0 .09 .18 .27 .36" values="0 .22 0; 0 .3 0; 0 .22 0; 0 .3 0; 0 .22 0" interpolation="cubic"/>
      <track target="trunk" property="rotation" times="0 .18 .36" values="10 0 5; 10 0 -5; 10 0 5" interpolation="cubic"/>
      <track target="leftFeeler" property="rotation" times="0 .18 .36" values="-40 0 -32; -15 0 -32; -40 0 -32" interpolation="cubic"/>
      <track target="rightFeeler" property="rotation" times="0 .18 .36" values="-15 0 32; -40 0 32; -15 0 32" interpolation="cubic"/>
    </clip>
    <clip name="push">
      <track target="leftLeg" property="rotation" times="0 .15 .3" values="55 0 0; -10 0 0; 55 0 0" interpolation="cubic"/>
      <track target="rightLeg" property="rotation" times="0 .15 .3" values="-10 0 0; 55 0 0; -10 0 0" interpolation="cubic"/>
      <track target="trunk" property="rotation" times="0" values="20 0 0"/>
      <track target="head" property="rotation" times="0" values="-35 0 0"/>
      <track target="leftArm" property="rotation" times="0" values="-105 0 0"/>
      <track target="rightArm" property="rotation" times="0" values="-105 0 0"/>
      <track target="eyes" property="scale" times="0" values="1 .5 1"/>
    </clip>
    <clip name="caught">
      <track target="leftArm" property="rotation" times="0" values="0 0 135"/>
      <track target="rightArm" property="rotation" times="0" values="0 0 -135"/>
      <track target="trunk" property="rotation" times="0 .06 .12" values="-10 0 3; -10 0 -3; -10 0 3"/>
      <track target="eyes" property="scale" times="0" values="1.15 1.3 1.15"/>
      <track target="mouth" property="scale" times="0" values="1.2 1.3 .6"/>
      <track target="leftFeeler" property="rotation" times="0" values="0 0 -95"/>
      <track target="rightFeeler" property="rotation" times="0" values="0 0 95"/>
    </clip>
    <clip name="escape">
      <track property="position" times="0 .3 1.4" values="0 0 0; 0 .2 0; 0 2.3 0" interpolation="cubic"/>
      <track property="rotation" times="0 1.4" values="0 0 0; 0 720 0" interpolation="cubic"/>
      <track property="scale" times="0 .8 1.4" values="1.15 1.15 1.15; 1 1 1; .05 .05 .05"/>
      <track target="leftArm" property="rotation" times="0" values="0 0 135"/>
      <track target="rightArm" property="rotation" times="0" values="0 0 -135"/>
    </clip>
    <controller parameters="speed: 0; pushing: false" triggers="caught; won">
      <state name="move" by="speed" blend="idle: 0; run: .8"/>
      <state name="push"/>
      <state name="caught"/>
      <state name="escape" loop="false"/>
      <transition to="caught" when="caught" fade=".1"/>
      <transition to="escape" when="won"/>
      <transition from="move" to="push" when="pushing" fade=".1"/>
      <transition from="push" to="move" when="not pushing"/>
    </controller>
    <actions>
      <action name="push" duration=".42"/>
    </actions>
  </group>
</scene>
