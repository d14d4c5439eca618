<?xml version="1.0" encoding="UTF-8"?>
<!-- In V-ART's dialect: each <node> holds one thing, and the <node>s after that thing are its children. -->
<scene description="desk lamp">
  <node>
    <meshobject filename="models/lamp.obj" type="obj" description="foot"/>
    <node>
      <joint description="shoulder" type="biaxial">
        <dof description="swivel">
          <position x="0" y="0.7" z="0"/>
          <axis x="0" y="1" z="0"/>
          <range min="-3.14" max="3.14" rest="0.5"/>
        </dof>
        <dof description="lean">
          <position x="0" y="0.7" z="0"/>
          <axis x="0" y="0" z="1"/>
          <range min="-1.2" max="1.2" rest="0.65"/>
        </dof>
      </joint>
      <node>
        <meshobject filename="models/lamp.obj" type="obj" description="lowerArm"/>
      </node>
      <node>
        <joint description="elbow" type="uniaxial">
          <dof description="bend">
            <position x="0" y="3.7" z="0"/>
            <axis x="0" y="0" z="1"/>
            <range min="-2.4" max="0" rest="0.4"/>
          </dof>
        </joint>
        <node>
          <meshobject filename="models/lamp.obj" type="obj" description="upperArm"/>
        </node>
        <node>
          <joint description="neck" type="uniaxial">
            <dof description="nod">
              <position x="0" y="6.3" z="0"/>
              <axis x="0" y="0" z="1"/>
              <range min="-1.8" max="1.8" rest="0.1"/>
            </dof>
          </joint>
          <node>
            <meshobject filename="models/lamp.obj" type="obj" description="head"/>
          </node>
        </node>
      </node>
    </node>
  </node>
</scene>
