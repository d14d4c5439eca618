<?xml version="1.0" encoding="UTF-8"?>
<!-- It covers 2 by 1 tiles, and faces +Z. -->
<scene version="1">
  <material id="fire" model="unlit"/>
  <cube size="1.9 1.3 1" position="0 .65 0" color="#d9587f"/>
  <cube size="2 .1 1" position="0 1.35 0" color="#4a4262"/>
  <cylinder radius=".2" height="1" segments="10" position=".45 1.9 -.15" color="#a7a3c2"/>
  <cube size="1.5 .75 .04" position="0 .55 .5" color="#2a2238"/>
  <cube size="1.3 .5 .04" position="0 .52 .51" color="#ff9d2e" material="fire">
    <clip name="flicker">
      <track property="color" times="0 .5 .8 1.4" values="#ff9d2e; #ffc851; #ff8629; #ff9d2e"/>
    </clip>
    <play clip="flicker"/>
  </cube>
  <sphere radius=".07" segments="6" rings="4" position="-.5 1.1 .5" color="white"/>
  <sphere radius=".07" segments="6" rings="4" position="0 1.1 .5" color="white"/>
  <sphere radius=".07" segments="6" rings="4" position=".5 1.1 .5" color="white"/>
</scene>
