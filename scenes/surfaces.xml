<!-- Several textures on an object, a camera's picture as a texture, a custom shader, glass and fog. -->
<scene version="1" background="#aab8c4" fog="linear" fogNear="12" fogFar="34">
  <camera id="main" position="0 4 10" target="0 1 0"/>
  <camera id="guard" position="-6 3 4" target="-2 .8 0" fov="35"/>
  <light type="hemisphere" diffuse=".5 .55 .62" ground=".25 .22 .2"/>
  <light type="spot" position="3 9 6" angle="42" softness=".5" diffuse=".75 .7 .6" shadows="true"/>
  <plane size="80" color="#8d9488"><material specular="black"/></plane>

  <cube id="faces" position="-3.6 .8 0" size="1.6" rotation="0 -15 0" color="#3f6fb5">
    <material topFace="textures/tiles.png" frontFace="textures/crate.png" rightFace="textures/bricks.png"/>
  </cube>
  <cube id="layers" position="-1.1 .8 0" size="1.6" texture="textures/bricks.png">
    <material normalMap="textures/bricks-normal.png" layer1="textures/planet.png" layer1Opacity=".45" specular="#333"/>
  </cube>
  <sphere id="ripples" position="1.4 1 0" radius=".85" segments="96" rings="96">
    <material shader="shaders/ripples.glsl" uniforms="height: .07; crest: #ffd166; trough: #d1495b" specular="#777"/>
  </sphere>
  <cone id="glass" position="3.8 .9 .6" radius=".8" height="1.8" color="#58c7f366"/>
  <torus id="wires" position="0 .3 3" radius=".8" tube=".3" segments="18" rings="8" color="#222">
    <material wireframe="true"/>
  </torus>

  <plane id="monitor" position="2.2 3.3 -3" rotation="90 -12 0" size="3.2 1.8">
    <texture src="camera:guard" resolution="480 270"/>
    <material model="unlit" doubleSided="true"/>
  </plane>
</scene>
