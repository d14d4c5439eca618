<!-- Select an orbit, press R, and hold the left or right arrow: all that is inside it goes round. -->
<scene version="1" background="#0a0c14" bloom=".8">
  <camera id="main" position="-1 6 12" target="0.5 -.5 0"/>
  <camera id="above" projection="orthographic" viewHeight="16" position="0 20 0" target="0 0 0" up="0 0 -1"/>
  <light id="sunlight" ambient=".3 .3 .36" diffuse="1 .97 .9" specular=".1 .1 .1"/>

  <material id="glowing" model="unlit"/>

  <group id="planet orbit" rotation="0 -10 0">
    <torus id="planet path" radius="5.5" tube=".015" segments="96" rings="6" color="#55627a" material="glowing"/>
    <group id="planet system" position="5.5 0 0">
      <sphere id="planet" radius=".9" rotation="0 0 23" texture="textures/planet.png"/>
      <group id="moon orbit" rotation="0 -110 0">
        <torus id="moon path" radius="1.7" tube=".012" segments="64" rings="6" color="#55627a" material="glowing"/>
        <sphere id="moon" position="1.7 0 0" radius=".28" color="#c9c9c4"/>
      </group>
    </group>
  </group>
  <sphere id="sun" radius="1.5" color="black">
    <material emissive="#ffcf4a"/>
  </sphere>
</scene>
