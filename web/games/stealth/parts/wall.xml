<?xml version="1.0" encoding="UTF-8"?>
<!-- It covers one tile: scale it along X and Z. -->
<scene version="1">
  <cube size="1 1 1" position="0 .5 0" color="#8d76c9"/>
  <cube size="1 .1 1" position="0 1.05 0" color="#d9c8f5"/>
</scene>
