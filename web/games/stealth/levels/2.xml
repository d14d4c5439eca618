<?xml version="1.0" encoding="UTF-8"?>
<!-- The long hall. The sentry never looks away, so the alien has to bring its own shadow. -->
<scene version="1" background="#171230" shadowResolution="1024">
  <camera id="camera" position="0 20 14" target="0 0 0" fov="28" near="5" far="120"/>
  <navmesh radius=".35" ignore="cakes exit"/>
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

  <include id="alien" src="../parts/alien.xml" position="-5.5 0 2.5" rotation="0 -30 0">
    <agent speed="3" acceleration="30" turnSpeed="900" offset="0" avoids="false"/>
    <body type="kinematic" size=".5 1 .5" offset="0 .5 0" layer="alien"/>
  </include>
  <include id="sentry" src="../parts/guard.xml" position="6.2 0 2.5" rotation="0 -90 0">
    <agent speed="1.2" turnSpeed="200" offset="0" avoids="false"/>
    <vision eye="0 .6 0" angle="30" distance="10" targets="alien" ignore="cakes exit" show="true"/>
    <body type="kinematic" size=".7 1.6 .7" offset="0 .8 0" layer="guards"/>
    <behaviour name="guard" parameters="run: 4.5"/>
  </include>
  <include id="guard" src="../parts/guard.xml" position="-4 0 -2" rotation="0 90 0">
    <agent speed="1.2" turnSpeed="200" offset="0" avoids="false" route="-4 0 -2  4.5 0 -2  4.5 0 -2.9  -4 0 -2.9" loop="true" wait=".3"/>
    <vision eye="0 .6 0" angle="70" distance="4.6" targets="alien" ignore="cakes exit" show="true"/>
    <body type="kinematic" size=".7 1.6 .7" offset="0 .8 0" layer="guards"/>
    <behaviour name="guard"/>
  </include>

  <group id="cakes">
    <include id="strawberry" src="../parts/cake.xml" position="2.5 0 .7">
      <body trigger="true" size=".8" offset="0 .4 0"/>
      <behaviour name="cake"/>
    </include>
    <include id="mint" src="../parts/cake.xml" position="6.1 0 -4">
      <override part="icing" color="#6fe6d0"/>
      <body trigger="true" size=".8" offset="0 .4 0"/>
      <behaviour name="cake"/>
    </include>
    <include id="chocolate" src="../parts/cake.xml" position="-6 0 -.6">
      <override part="icing" color="#8a4b2a"/>
      <body trigger="true" size=".8" offset="0 .4 0"/>
      <behaviour name="cake"/>
    </include>
  </group>
  <include id="exit" src="../parts/exit.xml" position="-5.8 0 -3.8">
    <body trigger="true" size=".8" offset="0 .4 0"/>
    <behaviour name="exit"/>
  </include>

  <include id="shield" src="../parts/crate.xml" position="-1.5 0 2.5">
    <body type="kinematic" size=".96" offset="0 .5 0"/>
    <obstacle/>
    <behaviour name="crate"/>
  </include>
  <include id="cover" src="../parts/crate.xml" position=".5 0 -.5">
    <body type="kinematic" size=".96" offset="0 .5 0"/>
    <obstacle/>
    <behaviour name="crate"/>
  </include>
  <include id="cover" src="../parts/crate.xml" position="-2.5 0 -.5">
    <body type="kinematic" size=".96" offset="0 .5 0"/>
    <obstacle/>
    <behaviour name="crate"/>
  </include>
  <include id="cover" src="../parts/crate.xml" position="2.5 0 -4.5">
    <body type="kinematic" size=".96" offset="0 .5 0"/>
    <obstacle/>
    <behaviour name="crate"/>
  </include>
  <include id="cover" src="../parts/crate.xml" position="4.5 0 -.5">
    <body type="kinematic" size=".96" offset="0 .5 0"/>
    <obstacle/>
    <behaviour name="crate"/>
  </include>

  <group id="fixtures">
    <body type="static"/>
    <include id="room" src="../parts/room.xml"/>
    <include src="../parts/wall.xml" position="-2.75 0 .7" scale="8.5 1 .4"/>
    <include src="../parts/wall.xml" position="5.25 0 .7" scale="3.5 1 .4"/>
    <include src="../parts/counter.xml" position="-5.5 0 4.5"/>
    <include src="../parts/counter.xml" position="-1.5 0 4.5" rotation="0 180 0"/>
    <include src="../parts/counter.xml" position="1.5 0 4.5"/>
    <include src="../parts/counter.xml" position="5.5 0 4.5" rotation="0 180 0"/>
    <include src="../parts/oven.xml" position="-2.3 0 -4.5"/>
    <include src="../parts/oven.xml" position="-.2 0 -4.5"/>
  </group>

  <include src="../parts/hand.xml" position="-1.5 1.65 2.7" visible="false">
    <behaviour name="hint" parameters="text: hintPush; until: pushed"/>
  </include>
  <group><behaviour name="hint" parameters="text: hintKeepPushing; after: pushed; until: #strawberry"/></group>
  <group><behaviour name="hint" parameters="text: hintHide; after: #strawberry"/></group>
  <include src="../parts/hand.xml" position="-5.8 .7 -3.8" visible="false">
    <behaviour name="hint" parameters="text: hintExit; after: open"/>
  </include>
</scene>
