<scene version="1" sky="../../scenes/waves/coast.hdr" environment="../../scenes/waves/coast.hdr" toneMapping="neutral">
  <world/>
  <camera id="camera" fov="55" far="2500"/>
  <light type="directional" position="-30 60 -74" diffuse="1 .97 .9"/>
  <!-- The sun is behind the wave, so this stands for the light that the water throws back at the surfer. -->
  <light type="hemisphere" diffuse=".75 .75 .72" ground=".45 .6 .6"/>

  <wave id="wave" src="../../scenes/waves/reef.txt" blendSrc="../../scenes/waves/beach.txt" length="440" size="3000"/>

  <group id="surfer">
    <input>
      <stick name="ride" bind="WASD Arrows LeftStick DPad Touch"/>
      <button name="restart" bind="R PadStart"/>
      <button name="view" bind="C PadY"/>
    </input>
    <sphere id="board" scale=".3 .05 1.1" position="0 .06 0" color="#ffd23f">
      <sphere scale=".2 1.06 1.005" color="#e8412c"/>
    </sphere>
    <model id="rider" src="../../scenes/models/humanoid.glb" position="0 .1 -.05" rotation="0 -72 0">
      <override part="suit" color="#ff5a36"/>
    </model>
    <emitter perUnit="26" offset="0 .05 -.8" shape="box" shapeSize=".4 .05 .6" direction="0 1 -.6" spread="45" speed=".6 2.6"
             life=".3 .7" gravity="0 -7 0" size=".1 .05" sizeVariation=".6"/>
    <emitter perUnit="7" offset="0 .08 -1" look="puff" speed="0 .3" life=".7 1.1" size=".3 .9" opacity=".6 .3 0" rotation="0 360"/>
  </group>
</scene>
