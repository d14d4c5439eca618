<scene version="1" sky="waves/coast.hdr" environment="waves/coast.hdr" toneMapping="neutral">
  <camera id="main" position="15 2.2 6" target="0 2 1.5" fov="55" far="2000"/>
  <light id="sun" type="directional" position="-30 60 -74" ambient=".35 .4 .45" diffuse="1 .97 .9"/>
  <wave id="reef" src="waves/reef.txt" blendSrc="waves/beach.txt" start="16"/>
</scene>
