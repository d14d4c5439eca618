<!-- A figure for lecture notes: fwgl render figure.xml -o figure.svg -->
<scene version="1" background="white">
  <camera position="2.2 2.4 7" target="0 1 0" fov="36"/>
  <light type="directional" position="-3 4 2" ambient=".55 .55 .55" diffuse=".45 .45 .45" specular="black"/>
  <material id="ink" model="unlit"/>

  <cube id="surface" size="5 .2 3" position="0 -.1 0" color="#cfe0f0"/>
  <points positions="0 .02 0" size="9" color="#222"/>
  <arrow id="normal" to="0 2.45 0" radius=".028" color="#222" material="ink">
    <label text="N" position="0 2.7 0" font="italic serif" size="34" inPixels="true" color="#222"/>
  </arrow>
  <group id="light" rotation="0 0 50">
    <arrow to="0 2.45 0" radius=".028" color="#d9822b" material="ink"/>
    <label text="L" position="0 2.7 0" font="italic serif" size="34" inPixels="true" color="#d9822b"/>
  </group>
  <group id="reflection" rotation="0 0 -50">
    <arrow to="0 2.45 0" radius=".028" color="#2b6cb0" material="ink"/>
    <label text="R" position="0 2.7 0" font="italic serif" size="34" inPixels="true" color="#2b6cb0"/>
  </group>
  <label text="R = 2 (N . L) N - L" position="0 -.6 1.5" size=".32" color="#222"/>
</scene>
