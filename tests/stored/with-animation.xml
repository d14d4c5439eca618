<scene version="1">
  <cube id="door">
    <clip name="open">
      <track property="position" times="0 2" values="0 0 0; 4 0 0"/>
      <event name="creak" time=".2"/>
    </clip>
    <play clip="open" loop="false"/>
  </cube>
  <joint id="hinge" angles="30">
    <dof axis="0 0 1" min="-10" max="90"/>
    <sphere id="lamp">
      <clip name="rise"><track property="position" times="0 1" values="0 0 0; 0 8 0"/></clip>
      <controller>
        <state name="waiting" clip="none"/>
        <state name="rise" loop="false"/>
        <transition from="waiting" to="rise" after=".25" fade="0"/>
      </controller>
    </sphere>
  </joint>
</scene>
