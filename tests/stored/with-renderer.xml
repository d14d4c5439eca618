<scene version="1" background="none" toneMapping="filmic" fog="linear" fogColor="#808080" antialias="false" camera="#4" environment="data:image/x-tga;base64,AAACAAAAAAAAAAAABAABACAoyMjIyMjIyMjIyMjIyMjIyA==" skyRight="data:image/x-tga;base64,AAACAAAAAAAAAAAAAQABACAoyMjIyA==" skyLeft="data:image/x-tga;base64,AAACAAAAAAAAAAAAAgABACAoyMjIyMjIyMg=" skyTop="data:image/x-tga;base64,AAACAAAAAAAAAAAAAwABACAoyMjIyMjIyMjIyMjI" skyBottom="data:image/x-tga;base64,AAACAAAAAAAAAAAABAABACAoyMjIyMjIyMjIyMjIyMjIyA==" skyFront="data:image/x-tga;base64,AAACAAAAAAAAAAAABQABACAoyMjIyMjIyMjIyMjIyMjIyMjIyMg=" skyBack="data:image/x-tga;base64,AAACAAAAAAAAAAAABgABACAoyMjIyMjIyMjIyMjIyMjIyMjIyMjIyMjI">
  <material id="material1" ambient="#ff0000" shininess="5" doubleSided="true"/>
  <material id="material2" model="pbr" emissive="#0000ff" metallic="1" emissiveStrength="2"/>
  <material id="material3" model="toon" toonSteps="4" layer2Blend="add" normalMap="data:image/x-tga;base64,AAACAAAAAAAAAAAAAQABACAoyMjIyA==" layer2="#texture2" topFace="data:image/x-tga;base64,AAACAAAAAAAAAAAAAwABACAoyMjIyMjIyMjIyMjI"/>
  <texture id="texture1" src="data:image/x-tga;base64,AAACAAAAAAAAAAAAAQACACAoAwIBBAcGBf8=" tiling="2 3" rotation="20"/>
  <texture id="texture2" src="data:image/x-tga;base64,AAACAAAAAAAAAAAAAgABACAoyMjIyMjIyMg=" uvSet="1"/>
  <group id="all" rotation="10 400 -30">
    <group id="a &lt;b> &amp; &quot;c&quot;&#10;'d' ✓"/>
    <group matrix="1 0 0 0 0.5 2 0 0 0 0.25 -1 0 1 2 3 1"/>
    <cube color="#ff6347" size="1 2 3">
      <cube geometry="geometry1" vertices="-1 2 2 -1 2 -1 -1 -1 -1 -1 -1 2 2 2 -1 2 2 2 2 -1 2 2 -1 -1 2 -1 2 -1 -1 2 -1 -1 -1 2 -1 -1 2 2 -1 -1 2 -1 -1 2 2 2 2 2 -1 2 -1 2 2 -1 2 -1 -1 -1 -1 -1 2 2 2 -1 2 2 -1 -1 2 2 -1 2"/>
    </cube>
    <plane size="3 4" texture="#texture1"/>
    <sphere color="0.1 0.2 0.3 0.4" radius="0.30000000000000004" segments="5" rings="3">
      <cylinder topRadius="0.5" segments="4" material="material1"/>
    </sphere>
    <cone visible="false" height="3" segments="4"/>
    <torus tube="0.2" segments="4" rings="3" material="material2">
      <capsule scale="-1 1 2" segments="4" rings="2"/>
    </torus>
    <mesh geometry="geometry2" positions="0 0 0 1 0 0 0 1.1 0" normals="0 0 1 0 0 1 0 0 1" uvs="0 0 1 0 0 1" colors="1 0 0 0.502 0 1 0 1 0 0 1 1"/>
    <lines geometry="geometry3" positions="0 0 0 1 0 0 0 1.1 0" indices="0 1 1 2">
      <points geometry="geometry4" positions="0 0 0 1 0 0 0 1.1 0"/>
    </lines>
    <lines width="5" geometry="geometry5" positions="0 0 0 1 0 0 0 1.1 0" indices="0 1"/>
    <sprite size="1 2" anchor="0 0.25" texture="data:image/x-tga;base64,AAACAAAAAAAAAAAACQABACAoyMjIyMjIyMjIyMjIyMjIyMjIyMjIyMjIyMjIyMjIyMjIyMjI">
      <label color="#ff0000" text=" a, &lt;b>&#10;&quot;c&quot; ✓" font="bold serif" size="20" inPixels="true"/>
    </sprite>
    <mesh castsShadow="false" geometry="geometry6" positions="0 0 0 1 0 0 0 1.1 0" normals="0 0 1 0 0 1 0 0 1" secondUvs="0 0 2 0 0 2" material="material3"/>
    <light type="hemisphere" intensity="0.5" ground="#a52a2a">
      <camera position="3 4 5" target="1 0 0" fov="30"/>
    </light>
    <camera rotation="0 0 0" projection="orthographic" viewHeight="3" aspect="2"/>
    <light position="4 5 6" ambient="0.1 0.1 0.1" diffuse="2 1 0">
      <light position="0 5 0" target="0 0 0" type="spot" range="9" angle="20" shadows="true" shadowSoftness="2"/>
    </light>
    <light position="1 1 1" type="directional" rotation="0 0 0"/>
  </group>
  <group id="all" position="9 0 0" rotation="22.0654 44.2056 -18.9404">
    <group id="a &lt;b> &amp; &quot;c&quot;&#10;'d' ✓"/>
    <group matrix="1 0 0 0 0.5 2 0 0 0 0.25 -1 0 1 2 3 1"/>
    <cube color="#ff6347" size="1 2 3">
      <cube geometry="geometry1"/>
    </cube>
    <plane size="3 4" texture="#texture1"/>
    <sphere color="0.1 0.2 0.3 0.4" radius="0.30000000000000004" segments="5" rings="3">
      <cylinder topRadius="0.5" segments="4" material="material1"/>
    </sphere>
    <cone visible="false" height="3" segments="4"/>
    <torus tube="0.2" segments="4" rings="3" material="material2">
      <capsule scale="-1 1 2" segments="4" rings="2"/>
    </torus>
    <mesh geometry="geometry2"/>
    <lines geometry="geometry3">
      <points geometry="geometry4"/>
    </lines>
    <lines width="5" geometry="geometry5"/>
    <sprite size="1 2" anchor="0 0.25" texture="data:image/x-tga;base64,AAACAAAAAAAAAAAACQABACAoyMjIyMjIyMjIyMjIyMjIyMjIyMjIyMjIyMjIyMjIyMjIyMjI">
      <label color="#ff0000" text=" a, &lt;b>&#10;&quot;c&quot; ✓" font="bold serif" size="20" inPixels="true"/>
    </sprite>
    <mesh castsShadow="false" geometry="geometry6" material="material3"/>
    <light type="hemisphere" intensity="0.5" ground="#a52a2a">
      <camera position="3 4 5" target="1 0 0" fov="30"/>
    </light>
    <camera rotation="0 0 0" projection="orthographic" viewHeight="3" aspect="2"/>
    <light position="4 5 6" ambient="0.1 0.1 0.1" diffuse="2 1 0">
      <light position="0 5 0" target="0 0 0" type="spot" range="9" angle="20" shadows="true" shadowSoftness="2"/>
    </light>
    <light position="1 1 1" type="directional" rotation="0 0 0"/>
  </group>
</scene>
