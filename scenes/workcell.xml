<?xml version="1.0" encoding="UTF-8"?>
<scene version="1" background="#202428" contactShadow=".7">
  <camera position="4 4.4 4.6" target=".2 1.7 0"/>
  <!-- Both files are in V-ART's dialect. -->
  <include src="robot-arm.xml">
    <play action="actions/pick.xml"/>
  </include>
</scene>
