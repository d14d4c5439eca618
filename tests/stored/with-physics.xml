<scene version="1">
  <physics gravity="0 -5 0" overlap=".01" debug="true"/>
  <plane id="floor" size="20"><body layer="ground"/></plane>
  <cube id="post" size=".2" position="0 2 0"><body type="static" shape="mesh"/></cube>
  <cube id="door" size="1" position=".5 2 0">
    <body type="dynamic" shape="box" size="1 2 .1" offset="0 0 0" mass="20" friction=".3" bounce=".1" damping=".2"
          angularDamping=".4" gravityScale="2" lock="rx rz" startVelocity="0 0 0" startSpin="0 10 0" continuous="false"
          trigger="false" layer="doors" ignores="ground shots" buoyancy="1.5"/>
    <hinge to="post" anchor="-.5 0 0" axis="0 1 0" min="-10" max="80" friction="1" speed="90" torque="500" collides="false"/>
  </cube>
  <group id="hero" position="5 2 0">
    <character radius=".4" height="2" feet="-1" mass="80" strength="300" maxSlope="40" stepHeight=".2" braking="8"
               gravityScale="1" layer="people" ignores="shots"/>
  </group>
  <group id="flag" position="-5 3 0">
    <cloth size="2 1" segments="8 4" pin="left" color="tomato" mass=".5" friction=".2" stiffness=".1" thickness=".02"
           wind="6 0 1" layer="flags" ignores="people"/>
  </group>
</scene>
