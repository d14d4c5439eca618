<!--
  Lesson: The order of transforms

  Both arrows start at the post, and both are moved 3 along x and turned 90 degrees about y.
  They end up in different places, because A × B is not B × A. The inner node, whose matrix
  is on the right, acts first.

  1. Select "blue arrow". It is turned on the spot, and then its parent moves it: move × turn.
  2. Select "orange arrow". It is moved, and then its parent swings it round the post:
     turn × move. Compare the last columns of the two world matrices.
  3. Select "turn second", press R, and hold the right arrow key. The orange arrow orbits.
  4. Do the same to "blue arrow". It only spins: one node always scales, then turns, then moves.
-->
<scene version="1" background="#1c2230">
  <camera id="main" position="9.5 10 6.5" target=".4 -.2 -.4" fov="40" near=".5"/>
  <camera id="onlooker" position="-10 15 23" target="3 3 2"/>
  <light id="sun" type="directional" position="-3 8 6" ambient=".42 .44 .5" diffuse=".7 .67 .6" shadows="true"/>

  <material id="paint" specular="#444" shininess="50"/>
  <material id="matte" specular="black"/>

  <group id="move second" position="3 0 0">
    <group id="blue arrow" rotation="0 90 0">
      <cylinder id="blue shaft" position="-.35 .4 0" rotation="0 0 -90" radius=".15" height="1" color="#58aaff" material="paint"/>
      <cone id="blue tip" position=".5 .4 0" rotation="0 0 -90" radius=".38" height=".75" color="#58aaff" material="paint"/>
      <label id="blue caption" text="turn, then move" position="0 1.6 0" size=".4" color="#a9d2ff"/>
    </group>
  </group>

  <group id="turn second" rotation="0 90 0">
    <group id="orange arrow" position="3 0 0">
      <cylinder id="orange shaft" position="-.35 .4 0" rotation="0 0 -90" radius=".15" height="1" color="#ff8a4c" material="paint"/>
      <cone id="orange tip" position=".5 .4 0" rotation="0 0 -90" radius=".38" height=".75" color="#ff8a4c" material="paint"/>
      <label id="orange caption" text="move, then turn" position="0 1.9 0" size=".4" color="#ffc4a3"/>
    </group>
  </group>

  <group id="ground">
    <cylinder id="post" position="0 .4 0" radius=".1" height=".8" color="#e8edf5" material="paint"/>
    <cube id="x axis" position="1.5 0 0" size="3 .03 .05" color="#aab6cc" material="matte"/>
    <torus id="orbit" radius="3" tube=".025" segments="96" rings="8" color="#aab6cc" material="matte"/>
    <cylinder id="floor" position="0 -.12 0" radius="4.2" height=".2" segments="96" color="#46526b" material="matte"/>
  </group>
</scene>
