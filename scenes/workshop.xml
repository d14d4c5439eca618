<scene version="1" background="#1b1e24" contactShadow=".7">
  <camera id="main" position="9 6.5 12" target="0.8 1.8 0"/>

  <!-- A scene file can be used as a model. An override changes one of its parts, here and not in its own file. -->
  <include id="yard" src="crates.xml">
    <override part="ball" color="gold"/>
    <override part="side crate" removed="true"/>
    <override part="barrel">
      <cone id="hat" position="0 1.4 0" radius=".9" height=".8" color="tomato"/>
    </override>
  </include>

  <model id="desk lamp" src="models/lamp.obj" position="3.4 0 1" rotation="0 -150 0" scale=".55"/>
</scene>
