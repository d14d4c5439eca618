<!-- Press Play. A ball rolls into dominoes, a hammer swings into a tower, and a sheet falls over a table. -->
<scene version="1" background="#a9c7e2">
  <camera position="1 6.5 14.5" target="-1.2 1.2 0"/>
  <light id="sun" type="directional" position="4 8 6" ambient=".4 .4 .46" shadows="true"/>
  <physics debug="false"/>
  <plane id="floor" size="16" color="#62806a"><body/></plane>

  <cube id="ramp" size="1" scale="3 .15 1" position="-4.4 .62 3" rotation="0 0 -20" color="#9a948a"><body type="static"/></cube>
  <sphere id="ball" radius=".35" position="-5.3 1.9 3" color="white"><body mass="2" bounce=".3" angularDamping="1"/></sphere>
  <group id="dominoes" position="0 .6 3">
    <cube size="1" scale=".16 1.2 .6" position="-1.5 0 0" color="#e5484d"><body/></cube>
    <cube size="1" scale=".16 1.2 .6" position="-.75 0 0" color="#f2823a"><body/></cube>
    <cube size="1" scale=".16 1.2 .6" position="0 0 0" color="#f5c542"><body/></cube>
    <cube size="1" scale=".16 1.2 .6" position=".75 0 0" color="#7fc95a"><body/></cube>
    <cube size="1" scale=".16 1.2 .6" position="1.5 0 0" color="#3fb8c9"><body/></cube>
    <cube size="1" scale=".16 1.2 .6" position="2.25 0 0" color="#4a7de0"><body/></cube>
    <cube size="1" scale=".16 1.2 .6" position="3 0 0" color="#9a5fd6"><body/></cube>
  </group>

  <group id="gallows" position="0 0 -2">
    <body type="static"/>
    <cube size="1" scale=".2 4.2 .2" position="0 2.1 -1.2" color="#6b4a30"/>
    <cube size="1" scale=".2 .2 1.2" position="0 4 -.7" color="#6b4a30"/>
  </group>
  <group id="hammer" position="0 4 -2" rotation="0 0 -80">
    <body mass="60"/>
    <hinge axis="0 0 1" friction="20"/>
    <cylinder radius=".05" height="2.6" position="0 -1.3 0" color="silver"/>
    <sphere radius=".5" position="0 -3 0" color="#44484f"/>
  </group>
  <group id="tower" position="1.2 0 -2">
    <cube size=".8" position="0 .4 0" texture="textures/crate.png"><body mass="25"/></cube>
    <cube size=".8" position="0 1.2 0" texture="textures/crate.png"><body mass="25"/></cube>
    <cube size=".8" position="0 2 0" texture="textures/crate.png"><body mass="25"/></cube>
    <cube size=".8" position="0 2.8 0" texture="textures/crate.png"><body mass="25"/></cube>
  </group>

  <group id="table" position="-4.2 0 -.3">
    <cylinder radius=".85" height=".12" position="0 1.2 0" color="#6b4a30"><body type="static" friction="1"/></cylinder>
    <cylinder radius=".12" height="1.14" position="0 .57 0" color="#6b4a30"><body type="static"/></cylinder>
    <group id="tablecloth" position="0 2.2 0" rotation="-90 20 0">
      <cloth size="2.6" segments="24" color="crimson" friction="1"/>
    </group>
  </group>
</scene>
