<?xml version="1.0" encoding="UTF-8"?>
<!-- In V-ART's dialect. The files in actions/ move its joints. -->
<scene description="robot arm">
  <camera description="view" type="perspective">
    <position x="4" y="4.4" z="4.6"/>
    <target x="0.2" y="1.7" z="0"/>
    <up_vector x="0" y="1" z="0"/>
  </camera>
  <node>
    <directionallight description="key">
      <intensity value="0.75"/>
      <ambientIntensity value="0.35"/>
      <color red="255" green="248" blue="235" alpha="255"/>
      <enabled value="true"/>
      <position x="2" y="6" z="5"/>
    </directionallight>
  </node>
  <node>
    <directionallight description="fill">
      <intensity value="0.35"/>
      <ambientIntensity value="0"/>
      <color red="200" green="220" blue="255" alpha="255"/>
      <enabled value="true"/>
      <position x="5" y="2" z="-4"/>
    </directionallight>
  </node>
  <node>
    <meshobject filename="models/robot-arm.obj" type="obj" description="floor"/>
  </node>
  <!-- V-ART's cylinders run along +Z, so this stands them up. -->
  <node>
    <transform description="pads">
      <rotation axis="x" radians="-1.5708"/>
    </transform>
    <node>
      <transform description="pickPadPlace">
        <translation x="0.69" y="-1.77" z="0"/>
      </transform>
      <node>
        <cylinder description="pickPad">
          <radius value="0.42"/>
          <height value="0.12"/>
          <material r="70" g="190" b="120"/>
        </cylinder>
      </node>
    </node>
    <node>
      <transform description="dropPadPlace">
        <translation x="0.69" y="1.77" z="0"/>
      </transform>
      <node>
        <cylinder description="dropPad">
          <radius value="0.42"/>
          <height value="0.12"/>
          <material r="70" g="140" b="230"/>
        </cylinder>
      </node>
    </node>
  </node>
  <node>
    <meshobject filename="models/robot-arm.obj" type="obj" description="pedestal"/>
    <node>
      <joint description="base" type="uniaxial">
        <dof description="swivel">
          <position x="0" y="0" z="0"/>
          <axis x="0" y="1" z="0"/>
          <range min="-3" max="3" rest="0.5"/>
        </dof>
      </joint>
      <node>
        <meshobject filename="models/robot-arm.obj" type="obj" description="turret"/>
      </node>
      <node>
        <joint description="shoulder" type="uniaxial">
          <dof description="lean">
            <position x="0" y="1.05" z="0"/>
            <axis x="0" y="0" z="-1"/>
            <range min="-0.4" max="1.2" rest="0.25"/>
          </dof>
        </joint>
        <node>
          <meshobject filename="models/robot-arm.obj" type="obj" description="upperArm"/>
        </node>
        <node>
          <joint description="elbow" type="uniaxial">
            <dof description="bend">
              <position x="-0.45" y="2.6" z="0"/>
              <axis x="0" y="0" z="-1"/>
              <range min="-1" max="1" rest="0.5"/>
            </dof>
          </joint>
          <node>
            <meshobject filename="models/robot-arm.obj" type="obj" description="forearm"/>
          </node>
          <node>
            <joint description="wrist" type="polyaxial">
              <dof description="pitch">
                <position x="1.05" y="3.2" z="0"/>
                <axis x="0" y="0" z="-1"/>
                <range min="-1.6" max="1.6" rest="0.5"/>
              </dof>
              <dof description="yaw">
                <position x="1.05" y="3.2" z="0"/>
                <axis x="0" y="1" z="0"/>
                <range min="-0.4" max="0.4" rest="0.5"/>
              </dof>
              <dof description="roll">
                <position x="1.05" y="3.2" z="0"/>
                <axis x="1" y="0" z="0"/>
                <range min="-3" max="3" rest="0.5"/>
              </dof>
            </joint>
            <node>
              <meshobject filename="models/robot-arm.obj" type="obj" description="hand"/>
            </node>
            <node>
              <joint description="leftFinger" type="uniaxial">
                <dof description="open">
                  <position x="1.55" y="3.2" z="-0.15"/>
                  <axis x="0" y="1" z="0"/>
                  <range min="-0.2" max="0.6" rest="0.25"/>
                </dof>
              </joint>
              <node>
                <meshobject filename="models/robot-arm.obj" type="obj" description="leftJaw"/>
              </node>
            </node>
            <node>
              <joint description="rightFinger" type="uniaxial">
                <dof description="open">
                  <position x="1.55" y="3.2" z="0.15"/>
                  <axis x="0" y="-1" z="0"/>
                  <range min="-0.2" max="0.6" rest="0.25"/>
                </dof>
              </joint>
              <node>
                <meshobject filename="models/robot-arm.obj" type="obj" description="rightJaw"/>
              </node>
            </node>
            <node>
              <transform description="tip">
                <translation x="2" y="3.2" z="0"/>
              </transform>
            </node>
          </node>
        </node>
      </node>
    </node>
  </node>
</scene>
