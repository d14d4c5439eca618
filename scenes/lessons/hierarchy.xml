<!--
  Lesson: Hierarchy

  A node is placed in its parent's space, so it goes wherever its parent goes. Its place in
  the world is its parent's world matrix times its own local one.

  1. Select "shoulder", press R, and tap PageUp. The whole arm swings, but the base stays.
  2. Select "elbow" and do the same. Only what is inside it follows.
  3. Select "hand". Its local matrix only puts it 1.6 from the elbow. All of your turning
     reaches it through the parent matrix.
  4. Select "base", press S, and tap the up arrow. Scale is handed down too.
-->
<scene version="1" background="#1c2230">
  <camera id="main" position="4 4.8 11" target=".6 1.3 0" fov="40" near=".5"/>
  <camera id="onlooker" position="-17 11 11" target="1 1.5 3"/>
  <light id="sun" type="directional" position="-3 8 6" ambient=".4 .42 .5" diffuse=".72 .68 .6" shadows="true"/>

  <material id="paint" specular="#555" shininess="50"/>
  <material id="matte" specular="black"/>

  <cylinder id="base" position="-1 .2 0" radius="1" height=".4" segments="48" color="#8592a8" material="paint">
    <sphere id="shoulder" position="0 .5 0" rotation="0 0 -15" radius=".48" color="#e8edf5" material="paint">
      <capsule id="upper arm" position="0 1.1 0" radius=".28" height="2.2" color="#ff8a4c" material="paint"/>
      <sphere id="elbow" position="0 2.2 0" rotation="0 0 -70" radius=".38" color="#e8edf5" material="paint">
        <capsule id="forearm" position="0 .8 0" radius=".22" height="1.6" color="#ffc04d" material="paint"/>
        <cube id="hand" position="0 1.6 0" size=".9 .2 .44" color="#4cc3b0" material="paint">
          <cube id="left finger" position="-.37 .38 0" size=".16 .56 .44" color="#4cc3b0" material="paint"/>
          <cube id="right finger" position=".37 .38 0" size=".16 .56 .44" color="#4cc3b0" material="paint"/>
        </cube>
      </sphere>
    </sphere>
  </cylinder>

  <cube id="crate" position="2.3 .5 .3" rotation="0 -20 0" size="1" texture="../textures/crate.png" material="matte"/>
  <cylinder id="floor" position=".5 -.12 0" radius="3.8" height=".2" segments="96" color="#46526b" material="matte"/>
</scene>
