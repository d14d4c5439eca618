<?xml version="1.0" encoding="UTF-8"?>
<!-- The kitchen. A cake in safety teaches the tap, and one beyond the guard teaches the drawn route. -->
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

  <include id="alien" src="../parts/alien.xml" position="-5.5 0 3" rotation="0 -30 0">
    <agent speed="3" acceleration="30" turnSpeed="900" offset="0" avoids="false"/>
    <body type="kinematic" size=".5 1 .5" offset="0 .5 0" layer="alien"/>
  </include>
  <include id="guard" src="../parts/guard.xml" position="4.5 0 -1.5" rotation="0 -90 0">
    <agent speed="1.1" turnSpeed="200" offset="0" avoids="false" route="4.5 0 -1.5  -.3 0 -1.5  -.3 0 2  4.5 0 2" loop="true" wait="0.8"/>
    <vision eye="0 .6 0" angle="60" distance="4" targets="alien" ignore="cakes exit" show="true"/>
    <body type="kinematic" size=".7 1.6 .7" offset="0 .8 0" layer="guards"/>
    <behaviour name="guard"/>
  </include>

  <group id="cakes">
    <include id="strawberry" src="../parts/cake.xml" position="-4.7 0 -1.5">
      <body trigger="true" size=".8" offset="0 .4 0"/>
      <behaviour name="cake"/>
    </include>
    <include id="lemon" src="../parts/cake.xml" position="5.7 0 3.6">
      <override part="icing" color="#ffe14d"/>
      <body trigger="true" size=".8" offset="0 .4 0"/>
      <behaviour name="cake"/>
    </include>
  </group>
  <include id="exit" src="../parts/exit.xml" position="5.6 0 -3.6">
    <body trigger="true" size=".8" offset="0 .4 0"/>
    <behaviour name="exit"/>
  </include>

  <group id="fixtures">
    <body type="static"/>
    <include id="room" src="../parts/room.xml"/>
    <include src="../parts/wall.xml" position="-2.5 0 -1.5" scale=".4 1 7"/>
    <include src="../parts/counter.xml" position="2.1 0 .25"/>
    <include src="../parts/oven.xml" position="-5.8 0 -4.5"/>
    <include src="../parts/oven.xml" position="-3.8 0 -4.5"/>
    <include src="../parts/counter.xml" position="-.7 0 -4.5"/>
    <include src="../parts/mixer.xml" position="2.2 0 -4.1"/>
  </group>

  <include src="../parts/hand.xml" position="-4.7 .7 -1.5" visible="false">
    <behaviour name="hint" parameters="text: hintTap; until: stolen"/>
  </include>
  <include src="../parts/hand.xml" position="-4.7 1 -1" visible="false">
    <behaviour name="hint" parameters="text: hintDraw; after: #strawberry; until: #lemon"/>
    <clip name="drag">
      <track property="position" times="0 .4 1.4 2 3.2 3.8" values="-4.7 .7 -1; -4.7 .7 -1; -4 .7 3.2; -1 .7 4; 5.5 .7 3.9; 5.5 .7 3.9"/>
    </clip>
    <play clip="drag"/>
  </include>
  <include src="../parts/hand.xml" position="5.6 .7 -3.6" visible="false">
    <behaviour name="hint" parameters="text: hintExit; after: open"/>
  </include>
</scene>
