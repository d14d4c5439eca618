<?xml version="1.0" encoding="UTF-8"?>
<!-- It covers 3 by 1 tiles. -->
<scene version="1">
  <cube size="2.9 .85 .9" position="0 .425 0" color="#3fb5ad"/>
  <cube size="3 .1 1" position="0 .9 0" color="#f4ecdf"/>
  <cube size=".8 .55 .94" position="-.95 .45 0" color="#5fd0c6"/>
  <cube size=".8 .55 .94" position="0 .45 0" color="#5fd0c6"/>
  <cube size=".8 .55 .94" position=".95 .45 0" color="#5fd0c6"/>
  <cylinder id="bowl" radius=".17" topRadius=".3" height=".22" segments="12" position="-.9 1.06 0" color="#6f8fe8"/>
  <cylinder id="batter" radius=".25" height=".02" segments="12" position="-.9 1.17 0" color="#ffe6a3"/>
  <cube id="board" size="1 .04 .65" position=".3 .97 0" rotation="0 8 0" color="#d9a566"/>
  <capsule id="pin" radius=".06" height=".75" segments="8" rings="4" position=".3 1.05 0" rotation="0 35 90" color="#a86b36"/>
  <sphere radius=".08" segments="8" rings="5" position="1.15 1.02 .15" scale="1 1 1.3" color="white"/>
  <sphere radius=".08" segments="8" rings="5" position="1.22 1.02 -.1" scale="1.3 1 1" color="#f3d9b8"/>
</scene>
