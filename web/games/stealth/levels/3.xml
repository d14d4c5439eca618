<?xml version="1.0" encoding="UTF-8"?>
<!-- The vault. Its gate is open while a crate is on the plate, and the counter is in the way of a straight push. -->
<scene version="1" background="#171230" shadowResolution="1024">
  <camera id="camera" position="0 20 14" target="0 0 0" fov="28" near="5" far="120"/>
  <navmesh radius=".35" ignore="cakes exit plate"/>
  <input>
    <stick name="move" bind="WASD Arrows LeftStick DPad"/>
    <button name="push" bind="Space PadA"/>
    <button name="pause" bind="Escape P PadStart"/>
    <button name="go" bind="PadA"/>
    <button name="restart" bind="R PadBack"/>
  </input>
  <sound name="tap" src="../sounds/tap.wav"/>
  <sound name="won" src="../sounds/won.wav"/>
  <sound name="caught" src="../sounds/caught.wav"/>

  <include id="alien" src="../parts/alien.xml" position="-6 0 3.8" rotation="0 -30 0">
    <agent speed="3" acceleration="30" turnSpeed="900" offset="0" avoids="false"/>
    <body type="kinematic" size=".5 1 .5" offset="0 .5 0" layer="alien"/>
  </include>
  <include id="guard" src="../parts/guard.xml" position="-4 0 -3.1" rotation="0 90 0">
    <agent speed="1.2" turnSpeed="200" offset="0" avoids="false" route="-4 0 -3.1  1.2 0 -3.1  1.2 0 2.5  1.2 0 -3.1" loop="true" wait="0.8"/>
    <vision eye="0 .6 0" angle="60" distance="4" targets="alien" ignore="cakes exit plate gate" show="true"/>
    <body type="kinematic" size=".7 1.6 .7" offset="0 .8 0" layer="guards"/>
    <behaviour name="guard"/>
  </include>
  <include id="sentry" src="../parts/guard.xml" position="6.2 0 1.3" rotation="0 -90 0">
    <agent speed="1.2" turnSpeed="200" offset="0" avoids="false"/>
    <vision eye="0 .6 0" angle="45" distance="4.8" targets="alien" ignore="cakes exit plate gate" show="true"/>
    <body type="kinematic" size=".7 1.6 .7" offset="0 .8 0" layer="guards"/>
    <behaviour name="guard" parameters="run: 3.2; sweep: 55; period: 9"/>
  </include>

  <group id="cakes">
    <include id="lemon" src="../parts/cake.xml" position="-6.2 0 -4.1">
      <override part="icing" color="#ffe14d"/>
      <body trigger="true" size=".8" offset="0 .4 0"/>
      <behaviour name="cake"/>
    </include>
    <include id="mint" src="../parts/cake.xml" position="6.1 0 4.1">
      <override part="icing" color="#6fe6d0"/>
      <body trigger="true" size=".8" offset="0 .4 0"/>
      <behaviour name="cake"/>
    </include>
    <include id="strawberry" src="../parts/cake.xml" position="3.8 0 -3.9">
      <body trigger="true" size=".8" offset="0 .4 0"/>
      <behaviour name="cake"/>
    </include>
  </group>
  <include id="exit" src="../parts/exit.xml" position="5.7 0 -3.6">
    <body trigger="true" size=".8" offset="0 .4 0"/>
    <behaviour name="exit"/>
  </include>

  <include id="weight" src="../parts/crate.xml" position="-2.5 0 1.5">
    <body type="kinematic" size=".96" offset="0 .5 0"/>
    <obstacle/>
    <behaviour name="crate"/>
  </include>
  <include id="cover" src="../parts/crate.xml" position="3.5 0 3.5">
    <body type="kinematic" size=".96" offset="0 .5 0"/>
    <obstacle/>
    <behaviour name="crate"/>
  </include>
  <include id="cover" src="../parts/crate.xml" position="-3.5 0 3.5">
    <body type="kinematic" size=".96" offset="0 .5 0"/>
    <obstacle/>
    <behaviour name="crate"/>
  </include>
  <include id="plate" src="../parts/plate.xml" position="-.5 0 -1.5">
    <body trigger="true" size=".2" offset="0 .2 0" layer="plates"/>
  </include>
  <include id="gate" src="../parts/gate.xml" position="3.7 0 -1.5">
    <obstacle size="2 2 .3"/>
    <!-- It keeps crates out of the doorway. -->
    <body trigger="true" size="2 2 .3"/>
    <behaviour name="gate" parameters="plate: #plate"/>
  </include>

  <group id="fixtures">
    <body type="static"/>
    <include id="room" src="../parts/room.xml"/>
    <include src="../parts/wall.xml" position="2.5 0 -3.15" scale=".4 1 3.7"/>
    <include src="../parts/wall.xml" position="5.85 0 -1.5" scale="2.3 1 .4"/>
    <include src="../parts/counter.xml" position="-3.5 0 -.5"/>
    <include src="../parts/mixer.xml" position="-6.15 0 -.5" scale=".95"/>
    <include src="../parts/oven.xml" position="-2.3 0 -4.5"/>
    <include src="../parts/oven.xml" position="-.2 0 -4.5"/>
  </group>

  <include src="../parts/hand.xml" position="-.5 .7 -1.5" visible="false">
    <behaviour name="hint" parameters="text: hintPlate; until: #gate"/>
  </include>
  <include src="../parts/hand.xml" position="5.7 .7 -3.6" visible="false">
    <behaviour name="hint" parameters="text: hintExit; after: open"/>
  </include>
</scene>
