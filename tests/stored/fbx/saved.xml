<scene version="1">
  <model src="workshop.fbx">
    <override part="#1" scale="2"/>
    <override part="RootNode" position="1 1 1"/>
    <override part="hips_$AssimpFbx$_Translation" position="0 1 2"/>
    <override part="hips" rigId="n2"/>
    <override part="arm" rotation="0 40 0" rigId="n3"/>
    <override part="tip" removed="true"/>
    <override part="iron">
      <skin name="skin" joints="n1 n2 n3" inverseBinds="1 0 0 0 0 1 0 0 0 0 1 0 -2 0 -1 1 1 0 0 0 0 1 0 0 0 0 1 0 0 0 -1 1 1 0 0 0 0 1 0 0 0 0 1 0 -1 0 -1 1"/>
    </override>
    <override part="wood">
      <skin name="skin" joints="n1 n2 n3" inverseBinds="1 0 0 0 0 1 0 0 0 0 1 0 -2 0 -1 1 1 0 0 0 0 1 0 0 0 0 1 0 0 0 -1 1 1 0 0 0 0 1 0 0 0 0 1 0 -1 0 -1 1"/>
    </override>
    <override part="door" position="0 0 1"/>
    <override part="#26" color="#ff0000"/>
    <override part="handle">
      <cube id="knob" position="0 0 1"/>
    </override>
    <override part="table" rotation="20 0 0"/>
    <override part="leg_node" removed="true"/>
    <override part="leg_node_0" scale="1 3 1"/>
    <override part="#43" color="#0000ff"/>
  </model>
  <group id="tip" position="1 0 0" rigId="n1"/>
</scene>
